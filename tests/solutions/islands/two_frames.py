"""Recursion that takes two frames for each square. It reads one number from each line."""

n, rows, columns = int(input()), int(input()), int(input())
grid = {(row, column): int(input()) for row in range(rows) for column in range(columns)}


def fill(row, column, number):
    if grid.get((row, column)) != number:
        return 0
    grid[row, column] = 0
    return 1 + around(row, column, number)


def around(row, column, number):
    area = 0
    for down, right in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        area += fill(row + down, column + right, number)
    return area


area, best = max((fill(*at, number), number) for at, number in grid.items() if number)
print(best, area)
