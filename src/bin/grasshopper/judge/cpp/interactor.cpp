// Plays a test over the text protocol, and awards the points of its worst scenario. Its arguments are
// the test, an answer file that it ignores, the folder for feedback, and the subtask's P and Q.
#include <algorithm>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "rules.h"

namespace {

const int accepted = 42, rejected = 43, broken = 1;
const std::size_t max_line_bytes = 16 << 20;
const char* const spaces = " \t\r\f";

[[noreturn]] void protocol_error(const std::string& cause) { grader::fail("Protocol error", cause); }

std::string trimmed(const std::string& text) {
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string::npos) return "";
    return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

// The solution's next line that is not blank, or nothing once its output has ended.
std::string receive() {
    std::streambuf& input = *std::cin.rdbuf();
    std::string line;
    while (line.empty() && input.sgetc() != EOF) {
        for (int byte = input.sbumpc(); byte != '\n' && byte != EOF; byte = input.sbumpc()) {
            if (line.size() == max_line_bytes) protocol_error("a line is longer than 16 MB");
            line += static_cast<char>(byte);
        }
        const bool has_byte_order_mark = line.compare(0, 3, "\xEF\xBB\xBF") == 0;
        line = trimmed(line.substr(has_byte_order_mark ? 3 : 0));
    }
    return line;
}

bool ends_word(const std::string& line, std::size_t at) {
    return at == line.size() || std::isspace(static_cast<unsigned char>(line[at]));
}

// Reads "? k b1 ... bk". A button beyond the range of int stays out of the game's range.
std::vector<int> parse_combo(const std::string& line) {
    std::vector<int> numbers;
    for (std::size_t at = 1; at < line.size();) {
        char* end;
        const long long number = std::strtoll(&line[at], &end, 10);
        const std::size_t next = end - line.data();
        if (next == at || !ends_word(line, next)) protocol_error("a combo has a word that is no integer");
        numbers.push_back(static_cast<int>(std::max<long long>(INT_MIN, std::min<long long>(number, INT_MAX))));
        at = next;
    }
    if (numbers.empty() || numbers[0] != static_cast<int>(numbers.size()) - 1)
        protocol_error("a combo's count is not its number of buttons");
    numbers.erase(numbers.begin());
    return numbers;
}

// Returns the number of combos.
int play(grader::Scenario scenario) {
    for (;;) {
        const std::string line = receive();
        if (line.empty()) protocol_error("the output ends before the answer");
        if (line[0] == '?' && ends_word(line, 1)) {
            std::printf("%d\n", scenario.play(parse_combo(line)));
            std::fflush(stdout);
        } else if (line[0] == '!' && ends_word(line, 1)) {
            scenario.check_answer(trimmed(line.substr(1)));
            return scenario.combos();
        } else {
            protocol_error("a line is neither \"? k b1 ... bk\" nor \"! ANSWER\"");
        }
    }
}

double points(double most_points, int full_score_combos, int combos) {
    const double share = double(grader::max_combos - combos) / (grader::max_combos - full_score_combos);
    return most_points * std::min(1.0, share * share * share);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 6) {
        std::cerr << "usage: interactor TEST ANSWER FEEDBACK_FOLDER P Q\n";
        return broken;
    }
    // A solution that has stopped reading must get a verdict, and not end the judge.
    std::signal(SIGPIPE, SIG_IGN);
    std::ios::sync_with_stdio(false);
    const std::string feedback = argv[3];
    std::ofstream message(feedback + "/judgemessage.txt");

    int number = 0, worst = 0;
    try {
        std::ifstream file(argv[1]);
        const grader::Test test = grader::read_test(file);
        std::printf("%zu %d %d\n", test.secrets.size(), test.buttons, test.attacks);
        std::fflush(stdout);
        for (const std::string& secret : test.secrets) {
            ++number;
            worst = std::max(worst, play(grader::Scenario(secret, test.attacks)));
        }
        // The solution may be waiting for its input to end.
        std::fclose(stdout);
        if (!receive().empty()) protocol_error("the output goes on after the last answer");
    } catch (const grader::BadTest& bad) {
        message << "bad test: " << bad.rule << '\n';
        return broken;
    } catch (const grader::Fault& fault) {
        message << "scenario " << number << ": " << fault.verdict << ": " << fault.detail << '\n';
        return rejected;
    }

    message << "the worst scenario takes " << worst << " combos\n";
    std::ofstream score(feedback + "/score.txt");
    score << std::setprecision(12) << points(std::atof(argv[4]), std::atoi(argv[5]), worst) << '\n';
    return accepted;
}
