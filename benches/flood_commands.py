#!/usr/bin/env python3
"""Time the commands for docs/figures.md, and fail if a target is missed.

Runs `fill` and `islands` from file to file, on Linux. Needs GNU time, and:

    pip install numpy opencv-python-headless scikit-image
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
import skimage
from numpy.typing import NDArray

SIDE = 4096
CHESSBOARD_SIDE = 3163
REPEATS = 5
# OpenCV's file is "about the same size" as ours if it is at most this much larger.
SIZE_SLACK = 1.1
ORANGE = (0, 136, 255)

Image = NDArray[Any]


@dataclass(frozen=True)
class Job:
    name: str
    source: Path
    # Ours, up to the name of the output.
    arguments: str
    peer: Callable[[Path], Image]
    agree: Callable[[Image, Image], bool]


def read(path: Path, mode: int = cv2.IMREAD_COLOR) -> Image:
    image = cv2.imread(str(path), mode)
    assert image is not None, path
    return np.asarray(image)


def sample(name: str, mode: int) -> Image:
    """An image that ships inside scikit-image."""
    return read(Path(skimage.__file__).parent / "data" / name, mode)


def enlarged(image: Image) -> Image:
    return np.asarray(cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC))


def with_grain(image: Image) -> Image:
    """Enlarging smooths away the noise that makes a real photo hard to compress."""
    grain = np.random.default_rng(1).integers(-3, 4, image.shape, dtype=np.int16)
    grainy: Image = np.clip(image + grain, 0, 255).astype(np.uint8)
    return grainy


def drawing() -> Image:
    canvas = np.full((SIDE, SIDE, 3), 255, np.uint8)
    random = np.random.default_rng(2)
    for _ in range(300):
        x, y = (int(place) for place in random.integers(300, SIDE - 300, 2))
        colour = [int(channel) for channel in random.integers(0, 200, 3)]
        cv2.circle(
            canvas, (x, y), int(random.integers(20, 200)), colour, 5, cv2.LINE_AA
        )
    return canvas


def peer_fill(tolerance: int, source: Path) -> Image:
    image, near = read(source), (tolerance,) * 3
    cv2.floodFill(
        image, None, (0, 0), ORANGE, near, near, 4 | cv2.FLOODFILL_FIXED_RANGE
    )
    return image


def peer_islands(source: Path) -> Image:
    grey = read(source, cv2.IMREAD_GRAYSCALE)
    _, land = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    count, labels, _, _ = cv2.connectedComponentsWithStats(land, connectivity=4)
    colours = np.random.default_rng(3).choice(1 << 24, count, replace=False)
    colours = colours.astype(np.uint32)
    colours[0] = 0xFFFFFF
    pixels = colours.take(labels).view(np.uint8).reshape(*labels.shape, 4)
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR))


def same_regions(ours: Image, theirs: Image) -> bool:
    """Whether each colour of one picture covers the same pixels as one of the other."""
    first, second = (image @ np.array([1, 1 << 8, 1 << 16]) for image in (ours, theirs))
    return (
        len({len(np.unique(ids)) for ids in (first, second, first << 24 | second)}) == 1
    )


def nearly_equal(ours: Image, theirs: Image) -> bool:
    """Two JPEG decoders round differently, which also moves the edge of a region."""
    return bool((cv2.absdiff(ours, theirs) > 4).mean() < 0.001)


def make_jobs(folder: Path) -> list[Job]:
    def saved(name: str, image: Image) -> Path:
        assert cv2.imwrite(str(folder / name), image)
        return folder / name

    photo = with_grain(enlarged(sample("astronaut.png", cv2.IMREAD_COLOR)))
    coins = enlarged(sample("coins.png", cv2.IMREAD_GRAYSCALE))
    page = np.tile(sample("page.png", cv2.IMREAD_GRAYSCALE), (22, 11))[:SIDE, :SIDE]
    fill = "fill --at 0,0 --with #ff8800"
    loose, islands = f"{fill} --tolerance 40 -o", "islands --threshold auto --picture"
    exact_fill, loose_fill = partial(peer_fill, 0), partial(peer_fill, 40)
    return [
        Job(
            "`fill`, a drawing",
            saved("drawing.png", drawing()),
            f"{fill} -o",
            exact_fill,
            np.array_equal,
        ),
        Job(
            "`fill`, a photo",
            saved("photo.png", photo),
            loose,
            loose_fill,
            np.array_equal,
        ),
        Job(
            "`fill`, the photo as JPEG",
            saved("photo.jpg", photo),
            loose,
            loose_fill,
            nearly_equal,
        ),
        Job(
            "`islands`, coins",
            saved("coins.png", coins),
            islands,
            peer_islands,
            same_regions,
        ),
        Job(
            "`islands`, printed pages",
            saved("page.png", page),
            islands,
            peer_islands,
            same_regions,
        ),
    ]


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def fastest_level(image: Image, size: int, path: Path) -> int | None:
    """The quickest setting of OpenCV that gives about `size` bytes. None is its default."""
    for level in (None, *range(1, 10)):
        write(image, level, path)
        if path.stat().st_size <= SIZE_SLACK * size:
            return level
    # Nothing matches a palette, so take zlib's usual level rather than its slowest.
    return 6


def write(image: Image, level: int | None, path: Path) -> None:
    setting = [] if level is None else [cv2.IMWRITE_PNG_COMPRESSION, level]
    assert cv2.imwrite(str(path), image, setting)


def race(command: str, job: Job, folder: Path) -> bool:
    ours, theirs = folder / "ours.png", folder / "theirs.png"
    call = [command, *job.arguments.split(), str(ours), str(job.source)]
    run_ours = partial(subprocess.run, call, check=True, capture_output=True)
    run_ours()
    expected = job.peer(job.source)
    assert job.agree(read(ours), expected), f"{job.name}: the results differ"
    level = fastest_level(expected, ours.stat().st_size, theirs)

    def run_theirs(level: int | None, path: Path) -> None:
        write(job.peer(job.source), level, path)

    plain = folder / "plain.png"
    works: list[Callable[[], object]] = [
        run_ours,
        partial(run_theirs, level, theirs),
        partial(run_theirs, None, plain),
    ]
    rounds = [[seconds(work) for work in works] for _ in range(REPEATS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    sizes = [f"{path.stat().st_size / 1e6:.2f} MB" for path in (ours, theirs, plain)]
    ratio: float = times[1] / times[0]
    default = f"{sizes[2]} | {times[2] / times[0]:.1f}×" if level else "The same |"
    row = f"| {job.name} | {sizes[0]} | {sizes[1]} | **{ratio:.1f}×** | {default} |"
    print(row, flush=True)
    return ratio >= 1


def peak_megabytes(call: list[str]) -> float:
    # A child of this large process would count our own pages as its peak.
    timed = subprocess.run(["time", "-f", "%M", *call], check=True, capture_output=True)
    return int(timed.stderr.split()[-1]) * 1024 / 1e6


def weigh(command: str, folder: Path) -> bool:
    board = np.indices((CHESSBOARD_SIDE,) * 2).sum(axis=0).astype(np.uint8) % 2 + 1
    cv2.imwrite(str(folder / "board.png"), board)
    np.savetxt(folder / "board.txt", board, fmt="%d")
    scan = read(folder / "coins.png", cv2.IMREAD_GRAYSCALE)
    cv2.imwrite(str(folder / "scan.png"), scan // 64 * 85)
    noise = np.random.default_rng(4).integers(0, 256, (SIDE, SIDE, 3), dtype=np.uint8)
    cv2.imwrite(str(folder / "noise.png"), noise)
    fill = f"fill --at 0,0 --tolerance 40 -o {folder / 'ours.png'} --with"
    print("\n| Job | Peak | Target |\n|---|--:|--:|")
    is_met = True
    for name, arguments, source, most in [
        ("`fill`, the photo", f"{fill} #ff8800", "photo.png", 120),
        ("The same, with a transparent colour", f"{fill} #0000", "photo.png", 120),
        ("`fill`, pure noise", f"{fill} #ff8800", "noise.png", 120),
        (
            "`islands --threshold auto`, the coins",
            "islands --threshold auto",
            "coins.png",
            130,
        ),
        ("`islands`, the coins in four greys", "islands --grid", "scan.png", 130),
        (
            "`islands`, the coins in all their greys",
            "islands --grid",
            "coins.png",
            None,
        ),
        ("`islands`, a chessboard as a PNG", "islands --grid", "board.png", 400),
        ("The same as text", "islands --grid", "board.txt", 400),
    ]:
        peak = peak_megabytes([command, *arguments.split(), str(folder / source)])
        print(
            f"| {name} | {peak:.0f} MB | {f'{most} MB' if most else ''} |", flush=True
        )
        is_met &= most is None or peak <= most
    return is_met


def build() -> str:
    call = ["cargo", "build", "--release", "--message-format=json"]
    built = subprocess.run(
        call, check=True, stdout=subprocess.PIPE, cwd=Path(__file__).parent
    )
    paths = (json.loads(line).get("executable") for line in built.stdout.splitlines())
    return str(next(path for path in paths if path))


def main() -> int:
    cv2.setNumThreads(1)
    command = build()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        jobs = make_jobs(folder)
        peers = "OpenCV to our size | Speed-up | OpenCV's default | Speed-up"
        print(f"| Job | Our PNG | {peers} |\n|---|--:|--:|--:|--:|--:|")
        results = [race(command, job, folder) for job in jobs] + [
            weigh(command, folder)
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
