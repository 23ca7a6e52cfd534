"""Plain recursion in four directions. It reads n, then the size, then the rows."""

n = int(input())
rows, columns = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]


def fill(row, column, number):
    if not (0 <= row < rows and 0 <= column < columns) or grid[row][column] != number:
        return 0
    grid[row][column] = 0
    area = 1
    for down, right in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        area += fill(row + down, column + right, number)
    return area


areas = {}
for row in range(rows):
    for column in range(columns):
        if number := grid[row][column]:
            areas[number] = fill(row, column, number)
best = max(areas, key=areas.get)
print(best, areas[best])
