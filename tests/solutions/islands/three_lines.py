"""Reads n, l and c from a line each, and then the rows."""

n, rows, columns = int(input()), int(input()), int(input())
cells = [int(word) for _ in range(rows) for word in input().split()]
best = max(range(1, n + 1), key=cells.count)
print(best, cells.count(best))
