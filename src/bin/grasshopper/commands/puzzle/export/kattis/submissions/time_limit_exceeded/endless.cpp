// Never answers.
#include "cekirge.h"

std::string olumsuz_cekirge(int, int) {
    volatile unsigned thoughts = 0;
    for (;;) thoughts = thoughts + 1;
}
