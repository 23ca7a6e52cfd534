// The grader itself, which follows the rules in one file. It reads a test. For each secret it prints
// the number of combos used, or the first error, whose cause goes to standard error. It has no limit
// on time or memory.
#include <iostream>

std::string olumsuz_cekirge(int N, int S);

namespace grader {

// A fault is thrown through the solution, which may catch it. So the first one is kept here.
static bool has_failed;
static Fault first_fault;

static Scenario scenario("", 1);

// Returns the number of combos, or throws the first fault.
static int play(const Test& test, const std::string& secret) {
    scenario = Scenario(secret, test.attacks);
    has_failed = false;
    const std::string answer = olumsuz_cekirge(test.buttons, test.attacks);
    if (has_failed) throw first_fault;
    scenario.check_answer(answer);
    return scenario.combos();
}

}  // namespace grader

int kombo(std::vector<int> buton) {
    using namespace grader;
    if (has_failed) throw first_fault;
    try {
        return scenario.play(buton);
    } catch (const Fault& fault) {
        has_failed = true;
        first_fault = fault;
        throw;
    }
}

int main() {
    grader::Test test;
    try {
        test = grader::read_test(std::cin);
    } catch (const grader::BadTest& bad) {
        std::cerr << "bad test: " << bad.rule << '\n';
        return 2;
    }
    for (std::size_t index = 0; index < test.secrets.size(); ++index) {
        try {
            const int combos = grader::play(test, test.secrets[index]);
            std::cout << combos << std::endl;
        } catch (const grader::Fault& fault) {
            std::cout << fault.verdict << std::endl;
            std::cerr << "scenario " << index + 1 << ": " << fault.detail << '\n';
        }
    }
}
