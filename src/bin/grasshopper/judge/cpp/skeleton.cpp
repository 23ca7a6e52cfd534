// Build it with the grader, and give it a test:
//     g++ -g grader.cpp solution.cpp -o solution
//     ./solution < tests/subtask1/01-small-n4.in
#include "cekirge.h"

// Returns the attack of each of the N buttons, as one of the first S letters. Button 0 is A.
// It is called once for each scenario, in one process, so reset any global that it uses.
std::string olumsuz_cekirge(int N, int S) {
    std::string answer(N, 'A');
    if (S == 1) return answer;

    // A hits, and blocks a B that follows it.
    int damage = kombo({0, 1});
    if (damage == 1) answer[1] = 'B';
    return answer;
}
