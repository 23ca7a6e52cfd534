// A start that earns 1 point of 100. Build it with the grader, and give it "T N S" and T secrets:
//     g++ -g grader.cpp solution.cpp -o solution
//     echo 1 6 3 ABCBBA | ./solution
// That prints the combos used. For the points, run this next:
//     grasshopper score --solution solution.cpp
//
// N is from 4 to 400, and S from 1 to 4. A scenario may have 400 combos, of up to 400 presses each.
// Full score needs at most 0, 50, 80 and 103 combos for S = 1, 2, 3 and 4.
// A test has up to 100 scenarios, and 1 s and 256 MB for all of them.
#include "cekirge.h"

// Returns the attack of each of the N buttons, as one of the first S letters. Button 0 is A.
// It is called once for each scenario, in one process, so reset any global that it uses.
std::string olumsuz_cekirge(int N, int S) {
    std::string answer(N, 'A');
    if (S == 1) return answer;

    // This is right for S = 2 and 3, but one button a combo is too few to earn points.
    // For S = 4 it takes every C for an A.
    for (int button = 1; button < N; ++button) {
        const int damage = kombo({0, button, button, 0});
        // The first A blocks both presses of a B. The last attack blocks the second A.
        if (damage == 2) answer[button] = 'B';
        if (damage == 3) answer[button] = static_cast<char>('A' + S - 1);
    }
    return answer;
}
