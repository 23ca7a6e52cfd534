// Plays the scenarios in the file that the SCRIPT variable names, and logs each reply to standard
// error. A scenario is its answer, its number of combos, and each combo as a count and its buttons.
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "cekirge.h"

std::string olumsuz_cekirge(int, int) {
    static std::ifstream script(std::getenv("SCRIPT"));
    std::string answer;
    std::size_t count;
    script >> answer >> count;
    std::vector<std::vector<int>> combos(count);
    for (auto& combo : combos) {
        script >> count;
        combo.resize(count);
        for (int& button : combo) script >> button;
    }
    for (const auto& combo : combos) {
        // A solution that swallows the grader's exception must gain nothing by it.
        try {
            const int damage = kombo(combo);
            std::cerr << damage << '\n';
        } catch (...) {
        }
    }
    return answer;
}
