// Counts the cells of each number, and takes the last of a tie. It prompts for its input.
#include <iostream>
#include <vector>

int main() {
    int n, rows, columns;
    std::cout << "Enter n, l and c: ";
    std::cin >> n >> rows >> columns;
    std::vector<int> area(n + 1);
    for (int cell; std::cin >> cell;) ++area[cell];
    int best = 1;
    for (int number = 1; number <= n; ++number)
        if (area[number] >= area[best]) best = number;
    std::cout << best << '\n' << area[best];
}
