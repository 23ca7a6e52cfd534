// The rules: what a test holds, what a combo deals, and what is an error.
#include <cctype>
#include <istream>
#include <string>
#include <vector>

namespace grader {

const int max_combos = 400;
const std::size_t max_presses = 400;

struct Test {
    int buttons, attacks;
    std::vector<std::string> secrets;
};

// Thrown for a test that breaks a rule.
struct BadTest {
    std::string rule;
};

inline void require(bool holds, const std::string& rule) {
    if (!holds) throw BadTest{rule};
}

inline int read_number(std::istream& in, const std::string& name, int least, int most) {
    int number = 0;
    require(in >> number && least <= number && number <= most,
            name + " must be from " + std::to_string(least) + " to " + std::to_string(most));
    return number;
}

inline std::string read_secret(std::istream& in, const Test& test) {
    const std::string name = "secret " + std::to_string(test.secrets.size() + 1);
    const std::string legal = std::string("ABCD").substr(0, test.attacks);
    std::string letters;
    require(static_cast<bool>(in >> letters), name + " is missing");
    for (char& letter : letters)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    require(static_cast<int>(letters.size()) == test.buttons, name + " must have N letters");
    require(letters.find_first_not_of(legal) == std::string::npos, name + " may have only " + legal);
    require(letters[0] == 'A', name + " must start with A");
    for (char attack : legal)
        require(letters.find(attack) != std::string::npos, name + " must have each of " + legal);
    return letters;
}

// Reads "T N S" and then T secrets, after any byte-order mark.
inline Test read_test(std::istream& in) {
    require(in.peek() < 0xFE, "it must be saved as UTF-8, not as UTF-16");
    if (in.peek() == 0xEF) in.ignore(3);

    Test test;
    const int scenarios = read_number(in, "T", 1, 100);
    test.buttons = read_number(in, "N", 4, 400);
    test.attacks = read_number(in, "S", 1, 4);
    for (int read = 0; read < scenarios; ++read) test.secrets.push_back(read_secret(in, test));
    std::string surplus;
    require(!(in >> surplus), "it has more than T secrets");
    return test;
}

// Thrown for a solution that breaks a rule.
struct Fault {
    std::string verdict, detail;
};

// A debugger that stops here shows the call that broke a rule.
[[noreturn]] inline void fail(const std::string& verdict, const std::string& detail) {
    throw Fault{verdict, detail};
}

class Scenario {
public:
    Scenario(const std::string& secret, int attacks) : secret_(secret), attacks_(attacks) {}

    int combos() const { return combos_; }

    // Returns the damage.
    int play(const std::vector<int>& combo) {
        const std::string name = "combo " + std::to_string(combos_ + 1);
        if (combos_ == max_combos) fail("Kombo asildi (Combo limit exceeded)", name + " is one too many");
        if (combo.size() > max_presses)
            fail("Buton asildi (Button limit exceeded)",
                 name + " has more than " + std::to_string(max_presses) + " presses");

        int damage = 0, blocked = -1;
        for (int button : combo) {
            if (button < 0 || button >= static_cast<int>(secret_.size()))
                fail("Yanlis buton (Invalid button)", name + " has button " + std::to_string(button));
            const int attack = secret_[button] - 'A';
            if (attack == blocked) continue;
            blocked = (attack + 1) % attacks_;
            ++damage;
        }
        ++combos_;
        return damage;
    }

    void check_answer(const std::string& answer) const {
        if (answer != secret_) fail("Yanlis cevap (Wrong answer)", first_difference(answer));
    }

private:
    std::string first_difference(const std::string& answer) const {
        for (std::size_t button = 0; button < secret_.size() && button < answer.size(); ++button) {
            if (answer[button] == secret_[button]) continue;
            const unsigned char given = static_cast<unsigned char>(answer[button]);
            return "button " + std::to_string(button) + " is wrong: expected " + secret_[button] +
                   ", given " +
                   (std::isgraph(given) ? answer.substr(button, 1) : "byte " + std::to_string(given));
        }
        return "the answer's length is " + std::to_string(answer.size()) + ", not " +
               std::to_string(secret_.size());
    }

    std::string secret_;
    int attacks_;
    int combos_ = 0;
};

}  // namespace grader
