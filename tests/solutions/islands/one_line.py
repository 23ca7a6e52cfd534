"""Seeks each number in turn. It reads one line, as the statement's example shows."""

n, rows, columns, *cells = map(int, input().split())
best = max(range(1, n + 1), key=cells.count)
print((best, cells.count(best)))
