// Numbers the buttons from 1, and so runs past the end of its answer.
#include "cekirge.h"

std::string olumsuz_cekirge(int N, int) {
    std::string answer(N, '?');
    for (int button = 1; button <= N; ++button) answer.at(button) = 'A';
    return answer;
}
