// The main function for a submitted olumsuz_cekirge. The judge adds it to every C++ submission, so
// its functions are weak: a program that speaks the protocol itself may have its own.
#include <unistd.h>

#include <string>
#include <vector>

__attribute__((weak)) std::string olumsuz_cekirge(int N, int S);
__attribute__((weak)) int kombo(std::vector<int> buton);

#include "relay.h"

__attribute__((weak)) int main() {
    if (!olumsuz_cekirge) {
        fputs("Define std::string olumsuz_cekirge(int N, int S), or a main function.\n", stderr);
        return 2;
    }
    // What the submission prints goes to standard error, so that it cannot disturb the game.
    from_judge = stdin;
    to_judge = fdopen(dup(STDOUT_FILENO), "w");
    if (!to_judge || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) return 2;
    play_test();
    return 0;
}
