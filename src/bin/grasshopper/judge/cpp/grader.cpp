// A sample grader for Immortal Grasshopper, in standard C++11. Build it with a solution:
//     g++ -g grader.cpp solution.cpp -o solution
// It reads "T N S" and then T secrets. For each it prints the number of combos used, or the first
// error. It has no limit on time or memory.
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

std::string olumsuz_cekirge(int N, int S);

namespace grader {

const int max_combos = 400;
const std::size_t max_presses = 400;

static int buttons, attacks, combos;
static std::string secret;
static const char* first_error;

// Thrown through the solution, to end its scenario.
struct ScenarioOver {};

// A debugger that stops here shows the call that broke a rule.
static void fail(const char* error) {
    if (!first_error) first_error = error;
    throw ScenarioOver();
}

static void require(bool holds, const std::string& rule) {
    if (holds) return;
    std::cerr << "bad test: " << rule << '\n';
    std::exit(2);
}

static void skip_byte_order_mark() {
    require(std::cin.peek() < 0xFE, "it must be saved as UTF-8, not as UTF-16");
    if (std::cin.peek() == 0xEF) std::cin.ignore(3);
}

static int read_number(const std::string& name, int least, int most) {
    int number = 0;
    require(std::cin >> number && least <= number && number <= most,
            name + " must be from " + std::to_string(least) + " to " + std::to_string(most));
    return number;
}

static std::string read_secret(int number) {
    const std::string name = "secret " + std::to_string(number);
    const std::string legal = std::string("ABCD").substr(0, attacks);
    std::string letters;
    require(static_cast<bool>(std::cin >> letters), name + " is missing");
    for (char& letter : letters)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    require(static_cast<int>(letters.size()) == buttons, name + " must have N letters");
    require(letters.find_first_not_of(legal) == std::string::npos, name + " may have only " + legal);
    require(letters[0] == 'A', name + " must start with A");
    for (char attack : legal)
        require(letters.find(attack) != std::string::npos, name + " must have each of " + legal);
    return letters;
}

static std::vector<std::string> read_test() {
    skip_byte_order_mark();
    const int scenarios = read_number("T", 1, 100);
    buttons = read_number("N", 4, 400);
    attacks = read_number("S", 1, 4);
    std::vector<std::string> secrets;
    for (int number = 1; number <= scenarios; ++number) secrets.push_back(read_secret(number));
    std::string surplus;
    require(!(std::cin >> surplus), "it has more than T secrets");
    return secrets;
}

static std::string play(const std::string& letters) {
    secret = letters, combos = 0, first_error = nullptr;
    try {
        if (olumsuz_cekirge(buttons, attacks) != secret) fail("Yanlis cevap (Wrong answer)");
    } catch (const ScenarioOver&) {
    }
    return first_error ? first_error : std::to_string(combos);
}

}  // namespace grader

int kombo(std::vector<int> buton) {
    using namespace grader;
    if (first_error) fail(first_error);
    if (combos == max_combos) fail("Kombo asildi (Combo limit exceeded)");
    if (buton.size() > max_presses) fail("Buton asildi (Button limit exceeded)");

    int damage = 0, blocked = -1;
    for (int button : buton) {
        if (button < 0 || button >= buttons) fail("Yanlis buton (Invalid button)");
        const int attack = secret[button] - 'A';
        if (attack == blocked) continue;
        blocked = (attack + 1) % attacks;
        ++damage;
    }
    ++combos;
    return damage;
}

int main() {
    for (const std::string& letters : grader::read_test()) {
        const std::string verdict = grader::play(letters);
        std::cout << verdict << std::endl;
    }
}
