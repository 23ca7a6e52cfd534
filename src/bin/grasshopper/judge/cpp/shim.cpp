// The judge's main function for a submission, which follows relay.h in one file. It plays on the two
// descriptors named in its arguments, so the solution's own printing cannot disturb the game.
#include <iostream>

// So that a trace has each piece of text in its place, and has it even after a crash.
static void stop_buffering() {
    fflush(stdout);
    setvbuf(stdout, NULL, _IONBF, 0);
    std::cout << std::unitbuf << std::flush;
    std::clog << std::unitbuf << std::flush;
}

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    from_judge = fdopen(atoi(argv[1]), "r");
    to_judge = fdopen(atoi(argv[2]), "w");
    if (!from_judge || !to_judge) return 2;
    if (argc > 3) stop_buffering();
    play_test();
}
