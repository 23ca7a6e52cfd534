// Step 4 of docs/steps.md: a digit for four attacks.
#include <algorithm>
#include <string>
#include <vector>
using namespace std;

int kombo(vector<int> buton);

using Combo = vector<int>;

struct Run { int button, presses; };

void add(Combo& combo, const vector<Run>& runs) {
    for (Run run : runs) combo.insert(combo.end(), run.presses, run.button);
}

// The number of presses that are blocked.
int loss_of(const Combo& combo) { return int(combo.size()) - kombo(combo); }

// Two known buttons. If the neighbour has the last attack, it is called A, and button 0 is B.
int A, B;

// The first button with B or with the last attack. Both exist, so it is not the last button.
int first_neighbour(int N) {
    int first = 1, last = N - 2;
    while (first < last) {
        int middle = (first + last) / 2;
        Combo scout{0};
        for (int x = first; x <= middle; ++x) add(scout, {{x, 1}, {0, 1}});
        if (loss_of(scout) > 0) last = middle;
        else first = middle + 1;
    }
    return first;
}

// Adds presses that lose a multiple of k, and end on a hit of A. Returns the attack that loses 0,
// k, 2k and so on.
string add_digit(Combo& combo, int S, int x, int k) {
    if (S == 2) {
        add(combo, {{x, k}});
        return "AB";
    }
    if (S == 3) {
        add(combo, {{x, k}, {B, k}, {A, 1}});
        return "CAB";
    }
    if (k == 1) {
        add(combo, {{x, 1}, {A, 2}, {x, 1}, {B, 1}, {A, 1}});
        return "CADB";
    }
    add(combo, {{x, k - 1}, {A, 1}, {B, k + 1}, {x, 1}, {B, k}, {A, 1}});
    return "DCAB";
}

// Reads the buttons from `first` on.
void read_digits(string& answer, int S, int first) {
    const int N = int(answer.size());
    while (first < N) {
        Combo combo{A};
        vector<string> orders;
        for (int x = first, k = 1; x < N && k * S <= 256; ++x, k *= S)
            orders.push_back(add_digit(combo, S, x, k));

        int loss = loss_of(combo);
        // Each digit for four attacks, but the lowest, loses one press more than its multiple.
        if (S == 4) loss -= int(orders.size()) - 1;
        for (const string& order : orders) {
            answer[first++] = order[loss % S];
            loss /= S;
        }
    }
}

string olumsuz_cekirge(int N, int S) {
    string answer(N, 'A');
    if (S == 1) return answer;

    A = B = 0;
    if (S >= 3) {
        int neighbour = first_neighbour(N);
        if (loss_of({0, neighbour}) == 1) B = neighbour;
        else A = neighbour;
    }
    if (A != 0) answer[0] = 'B';
    read_digits(answer, S, 1);

    // Give the attacks their true names again.
    if (A != 0)
        for (char& attack : answer) attack = char('A' + (attack - 'A' + S - 1) % S);
    return answer;
}
