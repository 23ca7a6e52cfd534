// Full score: at most 50, 80 and 103 combos for S = 2, 3 and 4. docs/solver.md explains the ideas.
#include <deque>
#include <string>
#include <vector>
using namespace std;

int kombo(vector<int> buton);

namespace {

struct Run { int button, presses; };
using Combo = vector<Run>;

int S;
int A, B;                         // two solved buttons; a hit of A blocks B
vector<int> can, attack, seen;    // for each button: a mask of its possible attacks, and scratch
vector<pair<Combo, int>> played;  // each combo with its loss, the number of blocked presses

bool solved(int button) { return __builtin_popcount(can[button]) == 1; }

void operator+=(Combo& combo, const Combo& more) { combo.insert(combo.end(), more.begin(), more.end()); }

// Whether the runs from `at` on can lose exactly `loss`. Marks in `seen` every attack that does it.
bool explain(const Combo& combo, size_t at, int blocked, int loss) {
    if (loss < 0 || at == combo.size()) return loss == 0;
    auto [button, presses] = combo[at];
    if (int known = attack[button]; known >= 0)
        return known == blocked ? explain(combo, at + 1, blocked, loss - presses)
                                : explain(combo, at + 1, (known + 1) % S, loss);
    int works = 0;
    for (int guess = 0; guess < S; ++guess) {
        attack[button] = guess;
        if (can[button] >> guess & 1) works |= explain(combo, at, blocked, loss) << guess;
    }
    attack[button] = -1;
    seen[button] |= works;
    return works;
}

void learn(const Combo& combo, int loss) {
    for (Run run : combo) seen[run.button] = 0;
    explain(combo, 0, -1, loss);
    for (Run run : combo) can[run.button] = seen[run.button];
}

int loss_of(const Combo& combo) {
    vector<int> presses;
    for (Run run : combo) presses.insert(presses.end(), run.presses, run.button);
    return int(presses.size()) - kombo(presses);
}

void play(const Combo& combo) {
    played.push_back({combo, loss_of(combo)});
    learn(combo, played.back().second);
}

// Finds a button whose attack is next to button 0's. Buttons before it are A, or C if S = 4.
void open(int N) {
    for (int first = 1;; first += 8) {
        int end = min(N, first + 8);
        Combo scout{{0, 1}};
        for (int x = first; x < end; ++x) scout += {{x, 1}, {0, 1}};
        if (loss_of(scout) == 0) {
            for (int x = first; x < end; ++x) can[x] = S == 4 ? 0b101 : 0b1;
            continue;
        }
        for (int x = first; x < end;) {
            Combo four{{0, 1}};
            for (int k = 64; k > 0 && x < end; k /= 4) four += {{x++, k}, {0, 2 * k}};
            play(four);
            for (Run run : four) {
                if (can[run.button] == 0b10) return void(B = run.button);
                if (can[run.button] == 1 << (S - 1)) return void(A = run.button);
            }
        }
    }
}

// Presses that score a constant plus a multiple of k that names x's attack, and end on a hit of A.
// The lowest digit, k = 1, ends the combo, so it need not.
Combo digit(int x, int k) {
    if (S == 2) return {{x, k}};
    if (can[x] == (1 << S) - 1) {
        if (S == 3) return {{x, k}, {B, k}, {A, 1}};
        if (k == 1) return {{x, 1}, {A, 2}, {x, 1}, {B, 1}};
        return {{x, k - 1}, {A, 1}, {B, k + 1}, {x, 1}, {B, k}, {A, 1}};
    }
    if (can[x] & can[A]) return {{x, 1}, {B, k}, {A, 1}};
    return k == 1 ? Combo{{x, 1}} : Combo{{x, k - 1}, {B, 1}, {A, 1}};
}

}  // namespace

string olumsuz_cekirge(int N, int attacks) {
    S = attacks, A = B = 0;
    const int any = (1 << S) - 1;
    can.assign(N, any), attack.assign(N, -1), seen.assign(N, 0), played.clear();
    can[0] = 1;
    if (S >= 3) open(N);

    deque<int> bits, fresh;  // buttons with two possible attacks, and with S
    for (int x = 1; x < N; ++x) {
        if (solved(x)) continue;
        if (can[x] != 0b101 || S != 4) can[x] = any;
        (can[x] == any ? fresh : bits).push_back(x);
    }
    auto take = [](deque<int>& queue) { int x = queue.front(); queue.pop_front(); return x; };

    while (!bits.empty() || !fresh.empty()) {
        Combo combo{{A, 1}};
        if (S == 3 && bits.size() < 7 && fresh.size() >= 6) {
            // A wide combo reads six buttons, up to a choice between B and C on one of a, b and c.
            for (int k = 126; k >= 14; k /= 3) combo += digit(take(fresh), k);
            int a = take(fresh), b = take(fresh), c = take(fresh);
            combo += {{c, 5}, {B, 5}, {A, 1}, {b, 3}, {B, 3}, {A, 1}, {a, 1}, {B, 1}, {A, 1}};
            play(combo);
            for (int x : {a, b, c})
                if (can[x] == any - can[A]) { bits.push_back(x); break; }
        } else {
            for (int k = 1;;) {
                auto& queue = !bits.empty() && 2 * k <= 384 ? bits : fresh;
                int radix = &queue == &bits ? 2 : S;
                if (queue.empty() || k * radix > 384) break;
                Combo next = digit(take(queue), k);
                combo.insert(combo.begin() + 1, next.begin(), next.end());
                k *= radix;
            }
            play(combo);
        }
    }

    // Now that those choices are made, each wide combo has one explanation.
    if (S == 3)
        for (auto& [combo, loss] : played) learn(combo, loss);
    string answer;
    for (int mask : can) answer += char('A' + __builtin_ctz(mask));
    return answer;
}
