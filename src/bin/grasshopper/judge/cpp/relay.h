// Connects a submitted olumsuz_cekirge to the text protocol. A main function opens the two streams,
// and calls play_test. It is built with the user's flags, so it keeps to what every standard of C++ has.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include <algorithm>
#include <string>
#include <vector>

std::string olumsuz_cekirge(int N, int S);
int kombo(std::vector<int> buton);

namespace {

// Far past every limit of the game, and short enough for the limit on a line.
const size_t most_relayed = 1000000;

FILE *from_judge, *to_judge;

int receive() {
    int number;
    if (fscanf(from_judge, "%d", &number) != 1) _Exit(0);
    return number;
}

void send(const char* line, size_t length) {
    fwrite(line, 1, length, to_judge);
    fputc('\n', to_judge);
    fflush(to_judge);
}

// Writes a space and `number` just before `start`, and returns where they begin.
char* prepend(char* start, int number) {
    unsigned rest = number < 0 ? 0 - static_cast<unsigned>(number) : static_cast<unsigned>(number);
    do *--start = static_cast<char>('0' + rest % 10);
    while (rest /= 10);
    if (number < 0) *--start = '-';
    *--start = ' ';
    return start;
}

void play_test() {
    const int scenarios = receive(), buttons = receive(), attacks = receive();
    for (int played = 0; played < scenarios; ++played) {
        std::string answer = olumsuz_cekirge(buttons, attacks).substr(0, most_relayed);
        // The protocol ignores whitespace around an answer, but in a returned string it is wrong.
        for (size_t button = 0; button < answer.size(); ++button)
            if (!isgraph(static_cast<unsigned char>(answer[button]))) answer[button] = '?';
        answer.insert(0, "! ");
        send(answer.data(), answer.size());
    }
}

}  // namespace

int kombo(std::vector<int> buton) {
    static std::vector<char> line;
    const size_t count = std::min(buton.size(), most_relayed);
    line.resize(std::max(line.size(), sizeof " -2147483648" * (count + 2)));

    char* const end = &line[0] + line.size();
    char* start = end;
    for (size_t press = count; press > 0; --press) start = prepend(start, buton[press - 1]);
    start = prepend(start, static_cast<int>(count));
    *--start = '?';
    send(start, static_cast<size_t>(end - start));
    return receive();
}
