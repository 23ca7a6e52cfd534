// The function that a solution defines, and the one that it calls.
#include <string>
#include <vector>

std::string olumsuz_cekirge(int N, int S);
int kombo(std::vector<int> buton);
