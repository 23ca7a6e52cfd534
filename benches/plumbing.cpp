// Plays the largest full-score game and does no other work, so its CPU time is the judge's plumbing.
#include "cekirge.h"

std::string olumsuz_cekirge(int N, int) {
    const std::vector<int> longest(400, N - 1);
    for (int combo = 0; combo < 103; ++combo) kombo(longest);
    return "";
}
