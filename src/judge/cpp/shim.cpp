// The main function for a submitted olumsuz_cekirge. It relays kombo over the text protocol, on the
// two descriptors named in its arguments, so the solution's own printing cannot disturb the game.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

std::string olumsuz_cekirge(int N, int S);

namespace {

// Far past every limit of the game, and short enough for the limit on a line.
constexpr std::size_t most_relayed = 1000000;

std::FILE *from_judge, *to_judge;

int receive() {
    int number;
    if (std::fscanf(from_judge, "%d", &number) != 1) std::_Exit(0);
    return number;
}

void send(const char* line, std::size_t length) {
    std::fwrite(line, 1, length, to_judge);
    std::fputc('\n', to_judge);
    std::fflush(to_judge);
}

}  // namespace

int kombo(std::vector<int> buton) {
    constexpr std::size_t widest = sizeof " -2147483648";
    static std::vector<char> line;
    const std::size_t count = std::min(buton.size(), most_relayed);
    line.resize(std::max(line.size(), widest * (count + 2)));

    char* end = line.data();
    const auto append = [&end](int number) {
        *end++ = ' ';
        end = std::to_chars(end, end + widest, number).ptr;
    };
    *end++ = '?';
    append(static_cast<int>(count));
    std::for_each_n(buton.begin(), count, append);
    send(line.data(), static_cast<std::size_t>(end - line.data()));
    return receive();
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    from_judge = fdopen(std::atoi(argv[1]), "r");
    to_judge = fdopen(std::atoi(argv[2]), "w");
    if (!from_judge || !to_judge) return 2;

    const int scenarios = receive(), buttons = receive(), attacks = receive();
    for (int played = 0; played < scenarios; ++played) {
        std::string answer = olumsuz_cekirge(buttons, attacks).substr(0, most_relayed);
        // The protocol ignores whitespace around an answer, but in a returned string it is wrong.
        for (char& letter : answer)
            if (!std::isgraph(static_cast<unsigned char>(letter))) letter = '?';
        answer.insert(0, "! ");
        send(answer.data(), answer.size());
    }
}
