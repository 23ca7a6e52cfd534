// Finds a neighbour of A by bisection, and then reads the buttons in blocks. It is right, but a few
// combos short of full score for S = 3 and 4.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include "cekirge.h"
using namespace std;

int S, A, B;  // a hit of button A blocks button B
int attack[400];

bool has_neighbour(int from, int to) {
    vector<int> scout{0};
    for (int x = from; x < to; ++x) scout.insert(scout.end(), {x, 0});
    return kombo(scout) < int(scout.size());
}

int find_neighbour(int N) {
    const int width = 199;
    int from = 1, to = min(N, from + width);
    while (!has_neighbour(from, to)) from = to, to = min(N, from + width);
    while (to - from > 1) {
        int middle = (from + to) / 2;
        (has_neighbour(from, middle) ? to : from) = middle;
    }
    return from;
}

// The reply is a number in base S, with a digit for each button.
void read_block(const vector<int>& block) {
    vector<int> combo{A};
    auto press = [&](int button, int times) { combo.insert(combo.end(), times, button); };
    int size = int(block.size()), k = int(lround(pow(S, size))), base = 1 + (S - 2) * size;
    for (int x : block) {
        k /= S;
        if (S == 2) press(x, k);
        else if (S == 3) press(x, k), press(B, k), press(A, 1);
        else if (k == 1) press(x, 1), press(A, 2), press(x, 1), press(B, 1);
        else press(x, k - 1), press(A, 1), press(B, k + 1), press(x, 1), press(B, k), press(A, 1);
    }
    int damage = kombo(combo);
    int score = damage - base;
    for (int at = size - 1; at >= 0; --at, score /= S) {
        const char* digits = S == 4 && at == size - 1 ? "BDAC" : "BACD";
        attack[block[at]] = digits[score % S] - 'A';
    }
}

string olumsuz_cekirge(int N, int attacks) {
    S = attacks, A = B = 0;
    if (S == 1) return string(N, 'A');
    fill(attack, attack + N, 0);

    int neighbour = 0, shift = 0;
    if (S > 2) {
        neighbour = find_neighbour(N);
        // The last attack blocks A, so then the two swap roles and every name is shifted.
        if (kombo({0, neighbour}) == 1) B = neighbour;
        else A = neighbour, shift = S - 1;
        attack[A] = 0, attack[B] = 1;
    }

    vector<int> unknown;
    for (int x = 1; x < N; ++x)
        if (x != neighbour) unknown.push_back(x);
    int count = int(unknown.size()), per = S == 2 ? 8 : S == 3 ? 5 : 4;
    for (int first = 0; first < count; first += per)
        read_block({unknown.begin() + first, unknown.begin() + min(count, first + per)});

    string answer;
    for (int x = 0; x < N; ++x) answer += char('A' + (attack[x] + shift) % S);
    return answer;
}
