"""A short solution on the text protocol. It reads three buttons a combo."""


def kombo(buttons: list[int]) -> int:
    print("?", len(buttons), " ".join(map(str, buttons)), flush=True)
    return int(input())


def find_neighbour(n: int) -> tuple[int, bool]:
    """A button next to A in the cycle, and whether it is B and not the last attack."""
    for first in range(1, n, 20):
        block = range(first, min(n, first + 20))
        scout = [0] + [press for x in block for press in (x, 0)]
        if kombo(scout) < len(scout):
            for x in block:
                # B loses both of its presses. The last attack blocks the final A.
                if loss := 4 - kombo([0, x, x, 0]):
                    return x, loss == 2
    raise ValueError("every attack is on some button")


def solve(n: int, s: int) -> str:
    if s == 1:
        return "A" * n
    neighbour, is_b = find_neighbour(n) if s > 2 else (0, True)
    a, b, shift = (0, neighbour, 0) if is_b else (neighbour, 0, s - 1)

    def digit(x: int, k: int) -> tuple[list[int], int]:
        """Presses that score a base plus 0, k, 2k or 3k for B, A, C or D; and the base."""
        if s == 2:
            return [x] * k, 0
        if s == 3:
            return [x] * k + [b] * k + [a], 1
        return [x] * (k - 1) + [a] + [b] * (k + 1) + [x] + [b] * k + [a], 2

    answer = "A"
    for first in range(1, n, 3):
        weights = {x: 2 * s ** (x - first) for x in range(first, min(n, first + 3))}
        digits = [digit(x, k) for x, k in weights.items()]
        score = kombo(sum((presses for presses, _ in digits), [a]))
        score -= 1 + sum(base for _, base in digits)
        for k in weights.values():
            answer += "ABCD"[((1, 0, 2, 3)[score // k % s] + shift) % s]
    return answer


t, n, s = map(int, input().split())
for _ in range(t):
    print("!", solve(n, s), flush=True)
