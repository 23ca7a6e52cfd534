// An answer must be in capitals, so this fails even when S = 1.
#include "cekirge.h"

std::string olumsuz_cekirge(int N, int) { return std::string(N, 'a'); }
