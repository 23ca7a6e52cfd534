"""The grids that flood_peers.py times: pictures that ship with scikit-image, and drawn ones."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Array = NDArray[Any]
Point = tuple[int, ...]


@dataclass
class Case:
    """A grid. A fill paints from each start in turn; islands has 0 as water."""

    kind: str
    name: str
    cells: Array
    is_full: bool = False
    starts: list[Point] = field(default_factory=list)
    tolerance: int = 0
    has_channels: bool = False

    def __post_init__(self) -> None:
        self.cells = np.ascontiguousarray(self.cells)
        neighbours = 3 ** len(self.shape) - 1 if self.is_full else 2 * len(self.shape)
        self.name += f", {'×'.join(map(str, self.shape))}, {neighbours}-way"

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.cells.shape[:-1] if self.has_channels else self.cells.shape)


@dataclass(frozen=True)
class Album:
    """A picture for each part, and the sizes of what is drawn."""

    photo: str
    grey: str
    scan: str
    objects: str
    texture: str
    silhouette: str
    radii: tuple[int, ...]
    sides: tuple[int, ...]
    large: int
    volume: int


ALBUMS = {
    "tuning": Album(
        photo="astronaut.png",
        grey="camera.png",
        scan="page.png",
        objects="coins.png",
        texture="grass.png",
        silhouette="horse.png",
        radii=(1, 3, 8, 20),
        sides=(16, 64, 128, 512),
        large=2048,
        volume=128,
    ),
    # Kept out of tuning, to show whether the speed holds on other pictures.
    "held-out": Album(
        photo="coffee.png",
        grey="rocket.jpg",
        scan="text.png",
        objects="hubble_deep_field.jpg",
        texture="gravel.png",
        silhouette="phantom.png",
        radii=(1, 2, 5, 14),
        sides=(24, 50, 200, 400),
        large=1800,
        volume=100,
    ),
}


def read(name: str, flags: int = cv2.IMREAD_GRAYSCALE) -> Array:
    """Reads the installed file, since `skimage.data` would download one that is missing."""
    data = np.frombuffer((files("skimage") / "data" / name).read_bytes(), np.uint8)
    return np.asarray(cv2.imdecode(data, flags))


def resized(picture: Array, side: int) -> Array:
    return np.asarray(cv2.resize(picture, (side, side), interpolation=cv2.INTER_LINEAR))


def tiled(picture: Array, side: int) -> Array:
    return np.tile(picture, [side // n + 1 for n in picture.shape])[:side, :side]


def bright(grey: Array) -> Array:
    return np.asarray(cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1])


def ink(scan: Array) -> Array:
    mean = cv2.ADAPTIVE_THRESH_MEAN_C
    return np.asarray(
        cv2.adaptiveThreshold(scan, 1, mean, cv2.THRESH_BINARY_INV, 25, 12)
    )


def figure(album: Album, side: int) -> Array:
    """The silhouette as 1, on 0."""
    grey = resized(read(album.silhouette), side)
    return np.asarray(
        (np.abs(grey.astype(int) - int(grey[0, 0])) > 40).astype(np.uint8)
    )


def outline(land: Array) -> Array:
    return np.asarray(land - cv2.erode(land, np.ones((3, 3), np.uint8)))


def smooth_noise(side: int, blur: float) -> Array:
    """A volume with a mean of 0 and a deviation of 1."""
    noise = np.random.default_rng(side).standard_normal((side,) * 3, np.float32)
    volume: Array = ndimage.gaussian_filter(noise, blur)
    return np.asarray(volume / volume.std())


def starts_in(land: Array, count: int = 1, is_full: bool = False) -> list[Point]:
    """A cell from each of the `count` largest pieces of `land`."""
    structure = np.ones((3,) * land.ndim) if is_full else None
    labels, _ = ndimage.label(land, structure)
    largest = np.argsort(-np.bincount(labels.ravel())[1:], kind="stable")[:count] + 1
    pieces = (np.argwhere(labels == label) for label in largest)
    return [tuple(map(int, cells[len(cells) // 2])) for cells in pieces]


def in_type(levels: Array, cell_type: str) -> Array:
    """Cells that are equal just where `levels` are."""
    if cell_type.startswith("RGB"):
        channels = [
            levels * 40,
            250 - levels * 9,
            levels + 7,
            np.full_like(levels, 255),
        ]
        return np.dstack(channels[: len(cell_type)])
    return levels.astype(cell_type)


def exact_fill(
    kind: str,
    name: str,
    land: Array,
    cell_type: str = "uint8",
    count: int = 1,
    is_full: bool = False,
) -> Case:
    return Case(
        kind,
        f"{name}, {cell_type}",
        in_type(land, cell_type),
        is_full,
        starts_in(land, count, is_full),
        has_channels=cell_type.startswith("RGB"),
    )


def small_fills(album: Album) -> Iterator[Case]:
    kind = "Small regions"
    for radius in album.radii:
        discs = np.zeros((600, 600), np.uint8)
        for row, column in np.ndindex(7, 7):
            cv2.circle(discs, (40 + 83 * column, 40 + 83 * row), radius, (1,), -1)
        for cell_type in "uint8", "RGB":
            yield exact_fill(kind, f"discs of radius {radius}", discs, cell_type, 49)
    letters = ink(read(album.scan))
    yield exact_fill(kind, "letters", letters, count=100)
    yield exact_fill(kind, "letters", letters, count=100, is_full=True)
    yield exact_fill(kind, "letters", letters, "RGBA", count=100)


def outline_fills(album: Album) -> Iterator[Case]:
    kind = "Thin outlines"
    for side in album.sides[2], album.large:
        for cell_type in "uint8", "RGB":
            yield exact_fill(kind, "contour", outline(figure(album, side)), cell_type)
    edges = cv2.Canny(read(album.grey), 60, 160) // 255
    yield exact_fill(kind, "edges of a photo", edges, count=20, is_full=True)
    disc = np.zeros((album.sides[3],) * 2, np.uint8)
    cv2.circle(disc, (len(disc) // 2,) * 2, len(disc) // 2 - 5, (1,), -1)
    yield exact_fill(kind, "ring", outline(disc))


def area_fills(album: Album) -> Iterator[Case]:
    for side in *album.sides, album.large:
        yield exact_fill("Plain grey shapes", "silhouette", figure(album, side))
        yield exact_fill("Plain grey shapes", "background", 1 - figure(album, side))
    for cell_type in "uint16", "int32", "float32", "RGB", "RGBA":
        kind = "Wider cells"
        yield exact_fill(kind, "silhouette", figure(album, album.sides[3]), cell_type)
        yield exact_fill(kind, "background", 1 - figure(album, album.large), cell_type)
    kind, paper = "Ragged regions", 1 - ink(read(album.scan))
    yield exact_fill(kind, "paper", paper)
    yield exact_fill(kind, "paper", paper, "RGB")
    yield exact_fill(kind, "paper", tiled(paper, album.large))
    yield exact_fill(kind, "behind objects", 1 - bright(read(album.objects)))
    yield exact_fill(kind, "texture", bright(read(album.texture)), is_full=True)


def tolerant_fills(album: Album) -> Iterator[Case]:
    grey, photo = read(album.grey), read(album.photo, cv2.IMREAD_COLOR)
    for name, cells, tolerance in [
        ("grey photo", grey, 4),
        ("grey photo", grey, 30),
        ("float photo", grey.astype(np.float32), 30),
        ("colour photo", photo, 12),
        ("colour photo", photo, 50),
        ("colour photo", resized(photo, album.large), 50),
    ]:
        yield Case(
            "With a tolerance",
            f"{name} within {tolerance}",
            cells,
            starts=[(len(cells) // 10, cells.shape[1] * 4 // 5)],
            tolerance=tolerance,
            has_channels=cells.ndim == 3,
        )


def fill_cases(album: Album) -> Iterator[Case]:
    for family in small_fills, outline_fills, area_fills, tolerant_fills:
        yield from family(album)
    blobs = (smooth_noise(album.volume, 3) > 0.3).astype(np.uint8)
    for is_full in False, True:
        yield exact_fill("Volumes", "blobs", blobs, is_full=is_full)


def island_grids(album: Album) -> Iterator[tuple[str, str, Array]]:
    grey, objects, letters = (
        read(album.grey),
        read(album.objects),
        ink(read(album.scan)),
    )
    kind = "Thresholded pictures"
    yield kind, "objects", bright(objects)
    yield kind, "photo", bright(read(album.photo))
    yield kind, "texture", bright(read(album.texture))
    yield kind, "letters", letters
    yield kind, "edges of a photo", cv2.Canny(grey, 60, 160) // 255
    yield kind, "silhouette", figure(album, album.sides[3])
    yield kind, "letters", tiled(letters, album.large)
    yield kind, "photo", bright(resized(grey, album.large))
    for side in album.sides[:3]:
        yield "Small pictures", "objects", bright(resized(objects, side))

    kind = "Many tiny islands"
    yield kind, "raw photo", grey
    yield kind, "raw objects", objects
    yield kind, "raw texture", tiled(read(album.texture), album.large)
    row, column = np.indices((album.sides[3],) * 2)
    yield kind, "diagonal lines", ((row + column) % 3 == 0).astype(np.uint8)

    kind = "Many values"
    yield kind, "photo in 8 levels", grey // 32
    yield (
        kind,
        "photo in 16 levels, uint16",
        resized(grey, album.large).astype("uint16") // 16,
    )
    segments, _ = ndimage.label(bright(read(album.texture)))
    nearest = ndimage.distance_transform_edt(segments == 0, return_indices=True)[1]
    yield kind, "segments, int32", segments[tuple(nearest)].astype(np.int32)

    volume = smooth_noise(album.volume, 3)
    yield "Volumes", "blobs", (volume > 0.3).astype(np.uint8)
    yield "Volumes", "grains", (smooth_noise(album.volume, 1) > 0.8).astype(np.uint8)
    yield "Volumes", "shells, uint16", (volume * 2).clip(0).astype(np.uint16)


def island_cases(album: Album) -> Iterator[Case]:
    for kind, name, cells in island_grids(album):
        for is_full in False, True:
            yield Case(kind, name, cells, is_full)


def random_land(side: int) -> Array:
    """65% land, drawn with SplitMix64 from the seed 0, below a full first row."""
    state = np.full(side * side, 0x9E3779B97F4A7C15, np.uint64).cumsum()
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        state ^= state >> np.uint64(shift)
        state *= np.uint64(factor)
    cells: Array = (state % 100 < 65).astype(np.uint8).reshape(side, side)
    cells[0] = 1
    return cells


def six_grids(side: int = 4096) -> Iterator[Case]:
    """The grids of flood.rs, each a kind of its own."""
    serpentine, comb, checker = np.zeros((3, side, side), np.uint8)
    serpentine[::2] = serpentine[1::4, -1] = serpentine[3::4, 0] = 1
    comb[0] = comb[:, ::2] = 1
    checker[::2, ::2] = checker[1::2, 1::2] = 1
    for name, cells in {
        "open": np.ones_like(comb),
        "serpentine": serpentine,
        "serpentine-vertical": serpentine.T,
        "comb": comb,
        "percolation": random_land(side),
        "checker": checker,
    }.items():
        yield Case(name, name, cells, is_full=name == "checker", starts=[(0, 0)])
