// Step 5 of docs/steps.md: a search for the neighbour that pays its way.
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

// Finds the first button with B or with the last attack, and makes it B or A.
int find_neighbour(int N) {
    int first = 1;
    for (;; first += 8) {
        Combo scout{0};
        for (int x = first; x < min(N, first + 8); ++x) add(scout, {{x, 1}, {0, 1}});
        if (loss_of(scout) > 0) break;
    }
    for (;; first += 4) {
        Combo pointer{0};
        for (int x = first, k = 64; x < N && k > 0; ++x, k /= 4) add(pointer, {{x, k}, {0, 2 * k}});

        int loss = loss_of(pointer);
        for (int x = first, k = 64; k > 0; ++x, k /= 4) {
            if (loss < k) continue;
            if (loss < 2 * k) B = x;
            else A = x;
            return x;
        }
    }
}

// Reads buttons that each have one of two attacks: `loser`, which is A or B, or else `other`.
void read_bits(string& answer, const vector<int>& bits, char loser, char other) {
    for (size_t first = 0; first < bits.size(); first += 8) {
        int count = min(8, int(bits.size() - first));
        Combo combo{A};
        for (int place = count - 1; place >= 0; --place) {
            int x = bits[first + place], k = 1 << place;
            if (loser == 'A') add(combo, {{x, 1}, {B, k}, {A, 1}});
            else if (k > 1) add(combo, {{x, k - 1}, {B, 1}, {A, 1}});
            else add(combo, {{x, 1}});
        }
        int loss = loss_of(combo);
        for (int place = 0; place < count; ++place, loss /= 2)
            answer[bits[first + place]] = loss % 2 == 1 ? loser : other;
    }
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
    if (S == 1) return string(N, 'A');

    A = B = 0;
    int neighbour = S >= 3 ? find_neighbour(N) : 0;
    // The buttons before the neighbour have button 0's attack or, if S = 4, the opposite one.
    string answer(N, A == 0 ? 'A' : 'B');
    answer[neighbour] = neighbour == A ? 'A' : 'B';
    if (S == 4) {
        vector<int> bits;
        for (int x = 1; x < neighbour; ++x) bits.push_back(x);
        read_bits(answer, bits, answer[0], char(answer[0] + 2));
    }
    read_digits(answer, S, neighbour + 1);

    // Give the attacks their true names again.
    if (A != 0)
        for (char& attack : answer) attack = char('A' + (attack - 'A' + S - 1) % S);
    return answer;
}
