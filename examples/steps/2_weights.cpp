// Step 2 of docs/steps.md: eight buttons a combo, by weights. It solves only S = 1 and 2.
#include <algorithm>
#include <string>
#include <vector>
using namespace std;

int kombo(vector<int> buton);

string olumsuz_cekirge(int N, int S) {
    string answer(N, 'A');
    if (S != 2) return answer;

    for (int first = 1; first < N; first += 8) {
        int end = min(N, first + 8);
        vector<int> combo{0};
        for (int x = first, k = 1; x < end; ++x, k *= 2) combo.insert(combo.end(), k, x);

        int loss = int(combo.size()) - kombo(combo);
        for (int x = first; x < end; ++x, loss /= 2) answer[x] = "AB"[loss % 2];
    }
    return answer;
}
