// Accepts a test on standard input if it keeps the rules and is laid out exactly as ours are. An
// argument gives the S that it must have.
#include <iostream>
#include <iterator>
#include <sstream>

#include "rules.h"

int main(int argc, char** argv) {
    const int accepted = 42, rejected = 43;
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    try {
        std::istringstream in(text);
        const grader::Test test = grader::read_test(in);
        if (argc > 1) grader::require(std::to_string(test.attacks) == argv[1], "S must be its group's");

        std::ostringstream exact;
        exact << test.secrets.size() << ' ' << test.buttons << ' ' << test.attacks << '\n';
        for (const std::string& secret : test.secrets) exact << secret << '\n';
        grader::require(text == exact.str(), "it must be \"T N S\" and each secret in capitals, a line each");
    } catch (const grader::BadTest& bad) {
        std::cerr << "bad test: " << bad.rule << '\n';
        return rejected;
    }
    return accepted;
}
