// Step 1 of docs/steps.md: one button a combo. It cannot yet solve S = 4.
#include <string>
#include <vector>
using namespace std;

int kombo(vector<int> buton);

string olumsuz_cekirge(int N, int S) {
    string answer(N, 'A');
    if (S == 1 || S == 4) return answer;

    for (int x = 1; x < N; ++x) {
        int loss = 4 - kombo({0, x, x, 0});
        answer[x] = "ACB"[loss];
    }
    return answer;
}
