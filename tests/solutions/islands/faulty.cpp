// A flood fill for the islands exercise, with the bug that the BUG variable names.
#include <cstdio>
#include <cstdlib>
#include <cstring>

const char* bug_name = getenv("BUG");
bool bug(const char* name) { return strcmp(bug_name, name) == 0; }

int n, rows, columns, grid[1000][1000];
bool seen[1000][1000];

int fill(int row, int column, int number, int depth) {
    int last_column = bug("square") ? rows - 1 : columns - 1;
    if (row < 0 || column < 0 || row >= rows || column > last_column) return 0;
    bool is_ours = bug("any-land") ? grid[row][column] != 0 : grid[row][column] == number;
    if (!is_ours || seen[row][column]) return 0;
    if (bug("depth-400") && depth > 400) abort();
    seen[row][column] = true;
    int area = 1;
    if (!bug("no-up")) area += fill(row - 1, column, number, depth + 1);
    if (!bug("no-left")) area += fill(row, column - 1, number, depth + 1);
    area += fill(row + 1, column, number, depth + 1);
    area += fill(row, column + 1, number, depth + 1);
    if (bug("corners") && row + 1 < rows && column + 1 < columns && !grid[row + 1][column] &&
        !grid[row][column + 1])
        area += fill(row + 1, column + 1, grid[row + 1][column + 1] ? grid[row + 1][column + 1] : -1, depth + 1);
    return area;
}

int main() {
    if (scanf("%d %d %d", &n, &rows, &columns) != 3) return 1;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            if (scanf(bug("one-digit") ? "%1d" : "%d", &grid[row][column]) != 1) return 1;
    if (bug("25-columns") && columns > 25) return 1;
    if (bug("100-islands") && n > 100) abort();

    int best = 0, best_area = bug("area-above-1") ? 1 : 0, found = 0;
    for (int row = 0; row < rows - bug("last-row"); ++row) {
        for (int column = 0; column < columns; ++column) {
            int number = grid[row][column];
            if (seen[row][column] || (number == 0 && !bug("water"))) continue;
            int area = fill(row, column, number, 0);
            ++found;
            if (bug("byte")) area %= 256;
            while (bug("endless") && area == 7) puts("searching");
            if (area > best_area + (bug("near-tie") && area > 10)) {
                best = bug("order-found") ? found : number;
                best_area = area;
            }
        }
    }
    printf("%d %d\n", best, best_area);
}
