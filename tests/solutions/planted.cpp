// The full-score example, with the bug that the BUG variable names.
#define olumsuz_cekirge correct
#include "../../examples/full_score.cpp"
#undef olumsuz_cekirge

#include <cstdlib>

string olumsuz_cekirge(int N, int attacks) {
    static const string bug = getenv("BUG");
    static string previous;
    string answer = correct(N, attacks);

    if (bug == "global" && !previous.empty()) answer = previous;
    if (bug == "byte" && N > 256) answer[256] = 'D';
    if (bug == "crash" && answer.find("CCB") != string::npos) abort();
    if (bug == "button" && N % 16 == 0 && attacks == 3) kombo({N});
    if (bug == "place" && N == 400 && answer.find('C') == 317 && answer.find('B') > 317) return "";
    // Three more combos for each letter of a password, which chance alone does not find.
    const string password = "ABBABAABBBAABABBAAABABABBAABBBABA";
    for (int x = 0; bug == "costly" && N == 33 && x < 3 * N; ++x)
        if (answer[x / 3] == password[x / 3]) kombo({});
    return previous = answer;
}
