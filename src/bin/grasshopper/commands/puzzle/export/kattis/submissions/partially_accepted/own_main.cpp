// Speaks the protocol itself, with a main and a kombo of its own. It solves only S = 1 and 2, at two
// buttons a combo.
#include <iostream>
#include <string>
#include <vector>

int kombo(std::vector<int> buttons) {
    std::cout << "? " << buttons.size();
    for (int button : buttons) std::cout << ' ' << button;
    std::cout << std::endl;
    int damage = 0;
    std::cin >> damage;
    return damage;
}

int main() {
    int T, N, S;
    std::cin >> T >> N >> S;
    while (T-- > 0) {
        std::string answer(N, 'A');
        // When N is even, the first pair starts at button 0.
        for (int x = N % 2; S == 2 && x < N; x += 2) {
            const int loss = 4 - kombo({0, x, x + 1, x + 1});
            if (loss % 2 == 1) answer[x] = 'B';
            if (loss >= 2) answer[x + 1] = 'B';
        }
        std::cout << "! " << answer << std::endl;
    }
}
