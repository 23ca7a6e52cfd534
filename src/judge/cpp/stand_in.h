// Stands in for the official header, whose name is not known.
#include <string>
#include <vector>

std::string olumsuz_cekirge(int N, int S);
int kombo(std::vector<int> buton);
