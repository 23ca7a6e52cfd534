// A solution to the largest-island exercise that passes the statement's example, and has a bug.
//
//     grasshopper hunt --problem islands --solution examples/islands_buggy.cpp
#include <cstdio>

int rows, columns, grid[30][30];

// Sinks the island at this cell, and returns its area.
int sink(int row, int column, int number) {
    if (row >= rows || column < 0 || column >= columns || grid[row][column] != number) return 0;
    grid[row][column] = 0;
    // The rows above have been scanned already.
    int area = 1 + sink(row + 1, column, number);
    return area + sink(row, column - 1, number) + sink(row, column + 1, number);
}

int main() {
    int islands, best = 0, best_area = 0;
    if (scanf("%d %d %d", &islands, &rows, &columns) != 3) return 1;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            if (scanf("%d", &grid[row][column]) != 1) return 1;

    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            int number = grid[row][column];
            int area = number == 0 ? 0 : sink(row, column, number);
            if (area > best_area) {
                best = number;
                best_area = area;
            }
        }
    }
    printf("%d %d\n", best, best_area);
}
