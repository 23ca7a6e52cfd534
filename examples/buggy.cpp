// Reads two buttons a combo. It passes almost every random test, but it has a bug: see `hunt`.
#include "cekirge.h"
using namespace std;

// Returns the first button whose attack is next to A in the cycle, or 0 if there is none.
int find_neighbour(int N) {
    for (int first = 1; first < N;) {
        int end = min(N, first + 8);
        vector<int> scout{0};
        for (int x = first; x < end; ++x) scout.insert(scout.end(), {x, 0});
        if (kombo(scout) < int(scout.size()))
            for (int x = first; x < end; ++x)
                if (kombo({0, x, 0}) < 3) return x;
        first = end + 1;
    }
    return 0;
}

string olumsuz_cekirge(int N, int S) {
    string answer(N, 'A');
    int neighbour = S == 1 ? 0 : find_neighbour(N);
    if (neighbour == 0) return answer;

    // If the neighbour is the last attack, it blocks button 0, so the two swap roles.
    int a = 0, b = neighbour, shift = 0;
    if (kombo({0, neighbour}) == 2) swap(a, b), shift = S - 1;

    for (int first = 1; first < N; first += 2) {
        int end = min(N, first + 2), base = 1;
        vector<int> combo{a};
        auto press = [&](int button, int times) { combo.insert(combo.end(), times, button); };
        // Each button scores a base plus 0, k, 2k or 3k for B, A, C or D.
        for (int x = first, k = 2; x < end; ++x, k *= S) {
            if (S == 2) press(x, k);
            if (S == 3) press(x, k), press(b, k), press(a, 1);
            if (S == 4) press(x, k - 1), press(a, 1), press(b, k + 1), press(x, 1), press(b, k), press(a, 1);
            base += S - 2;
        }
        for (int x = first, score = (kombo(combo) - base) / 2; x < end; ++x, score /= S)
            answer[x] = char('A' + ("BACD"[score % S] - 'A' + shift) % S);
    }
    return answer;
}
