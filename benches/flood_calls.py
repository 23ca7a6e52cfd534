"""How each library is called, on one thread, and what it takes for their results to agree."""

import ctypes
import json
import subprocess
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from time import perf_counter_ns
from typing import Any

import cc3d
import cv2
import numpy as np
from flood_cases import Array, Case
from scipy import ndimage
from skimage import measure, segmentation

OURS = "Grasshopper"
# In the order of `for_cell_type` in flood_native.
CELL_TYPES = ("uint8", "uint16", "int32", "float32", "uint8×3", "uint8×4")
NEW_COLOUR = 77

# Does the job once, and returns the nanoseconds that count.
Timer = Callable[[], int]

cv2.setNumThreads(1)


class Request(ctypes.Structure):
    """See flood_native/src/lib.rs."""

    _fields_ = (
        ("is_imageproc", ctypes.c_bool),
        ("is_full", ctypes.c_bool),
        ("needs_bounds", ctypes.c_bool),
        ("cell_type", ctypes.c_size_t),
        ("cells", ctypes.c_void_p),
        ("axes", ctypes.c_size_t),
        ("shape", ctypes.c_void_p),
        ("start_count", ctypes.c_size_t),
        ("starts", ctypes.c_void_p),
        ("colour", ctypes.c_void_p),
        ("tolerance", ctypes.c_void_p),
        ("labels", ctypes.c_void_p),
        ("measures", ctypes.c_void_p),
    )


@cache
def native_library() -> ctypes.CDLL:
    package = Path(__file__).parent / "flood_native"
    build = ["cargo", "build", "--release", "--message-format=json-render-diagnostics"]
    build += ["--quiet", "--target-dir", "../../target/flood_native"]
    messages = subprocess.check_output(build, cwd=package).splitlines()
    library = ctypes.CDLL(json.loads(messages[-2])["filenames"][0])
    library.time_fill.restype = library.time_islands.restype = ctypes.c_uint64
    return library


def call_native(
    job: str,
    who: str,
    case: Case,
    cells: Array,
    outputs: dict[str, Array] | None = None,
    needs_bounds: bool = False,
) -> int:
    channels = f"×{cells.shape[-1]}" if case.has_channels else ""
    arrays = (outputs or {}) | {
        "cells": cells,
        "shape": np.array(case.shape, np.uintp),
        "starts": np.array(case.starts, np.uintp),
        "colour": np.full(4, NEW_COLOUR, cells.dtype),
    }
    if case.tolerance:
        arrays["tolerance"] = np.full(4, case.tolerance, cells.dtype)
    request = Request(
        is_imageproc=who == "imageproc",
        is_full=case.is_full,
        needs_bounds=needs_bounds,
        cell_type=CELL_TYPES.index(f"{cells.dtype}{channels}"),
        axes=len(case.shape),
        start_count=len(case.starts),
        **{name: array.ctypes.data for name, array in arrays.items()},
    )
    return int(getattr(native_library(), f"time_{job}")(ctypes.byref(request)))


def timed(job: Callable[[], object]) -> int:
    start = perf_counter_ns()
    job()
    return perf_counter_ns() - start


def as_scalars(case: Case, cells: Array) -> tuple[Array, int]:
    """The cells and the new colour, with four channels seen as one integer."""
    if case.has_channels and cells.shape[-1] == 4:
        return cells.view(np.int32)[..., 0], NEW_COLOUR * 0x01010101
    return cells, NEW_COLOUR


def opencv_fill(case: Case, cells: Array, mask: Array | None) -> int:
    image, colour = as_scalars(case, cells)
    paint, reach = (colour,) * 3, (case.tolerance,) * 3
    flags = 8 if case.is_full else 4
    if case.tolerance:
        flags |= cv2.FLOODFILL_FIXED_RANGE
    seeds = [start[::-1] for start in case.starts]
    fill: Callable[..., object] = cv2.floodFill
    time = timed(
        lambda: [fill(image, mask, at, paint, reach, reach, flags) for at in seeds]
    )
    if mask is not None:
        mask.fill(0)
    return time


def skimage_fill(case: Case, cells: Array) -> int:
    image, colour = as_scalars(case, cells)
    fill: Callable[..., object] = partial(
        segmentation.flood_fill,
        connectivity=len(case.shape) if case.is_full else 1,
        tolerance=case.tolerance or None,
        in_place=True,
    )
    return timed(lambda: [fill(image, start, colour) for start in case.starts])


def fill_timers(case: Case) -> dict[str, Timer]:
    """A timer for each library that can fill `case`, once they all paint the same cells."""
    cells, is_plane = case.cells.copy(), len(case.shape) == 2
    fills: dict[str, Timer] = {OURS: partial(call_native, "fill", OURS, case, cells)}
    if is_plane and cells.dtype != np.uint16:
        mask = np.zeros([side + 2 for side in case.shape], np.uint8)
        fills["OpenCV"] = partial(opencv_fill, case, cells, None)
        fills["OpenCV with a mask"] = partial(opencv_fill, case, cells, mask)
    if is_plane and not case.is_full and not case.tolerance:
        fills["imageproc"] = partial(call_native, "fill", "imageproc", case, cells)
    if as_scalars(case, cells)[0].ndim == len(case.shape):
        fills["scikit-image"] = partial(skimage_fill, case, cells)

    def from_fresh(fill: Timer) -> int:
        np.copyto(cells, case.cells)
        return fill()

    from_fresh(fills[OURS])
    ours = cells.copy()
    require(not np.array_equal(ours, case.cells), case, "the fill changes nothing")

    def checked(who: str) -> int:
        time = from_fresh(fills[who])
        require(np.array_equal(cells, ours), case, f"{who} paints other cells")
        return time

    return {who: partial(checked, who) for who in fills}


def labellers(case: Case) -> dict[str, Callable[[], Any]]:
    """The Python peers that can label `case`."""
    cells, axes = case.cells, len(case.shape)
    reach, is_binary = axes if case.is_full else 1, bool(cells.max() == 1)
    neighbours: Any = 3**axes - 1 if case.is_full else 2 * axes
    label: Callable[..., Any] = measure.label
    peers: dict[str, Callable[[], Any]] = {
        "cc3d": lambda: cc3d.connected_components(cells, connectivity=neighbours),
        "scikit-image": lambda: label(cells, connectivity=reach),
    }
    if is_binary:
        structure = ndimage.generate_binary_structure(axes, reach)
        peers["SciPy"] = lambda: ndimage.label(cells, structure)[0]
        peers["cc3d on bits"] = lambda: cc3d.connected_components(
            cells.view(bool), connectivity=neighbours, binary_image=True
        )
    if is_binary and axes == 2:
        peers["OpenCV"] = lambda: cv2.connectedComponents(
            cells, connectivity=neighbours
        )[1]
    return peers


def areas_and_boxes(labels: Array) -> tuple[Array, Any]:
    return np.bincount(labels.ravel())[1:], ndimage.find_objects(labels)


def label_and_measure(who: str, label: Callable[[], Array], case: Case) -> object:
    if who == "OpenCV":
        directions = 8 if case.is_full else 4
        return cv2.connectedComponentsWithStats(case.cells, connectivity=directions)
    if who.startswith("cc3d"):
        return cc3d.statistics(label(), no_slice_conversion=True)
    return areas_and_boxes(label())


def island_timers(case: Case) -> tuple[dict[str, Timer], dict[str, Timer]]:
    """The timers with areas and boxes, and those with labels only, once all agree."""
    native = partial(call_native, "islands", case=case, cells=case.cells)
    ours = np.zeros(case.shape, np.uint32)
    measures = np.zeros((ours.size, 1 + 2 * ours.ndim), np.uintp)
    native(OURS, outputs={"labels": ours, "measures": measures})
    areas, boxes = areas_and_boxes(ours)
    ends = [[end for axis in box for end in (axis.start, axis.stop)] for box in boxes]
    expected = np.column_stack([areas, ends])
    require(
        np.array_equal(measures[: len(areas)], expected),
        case,
        "SciPy measures otherwise",
    )

    measuring: dict[str, Timer] = {OURS: partial(native, OURS, needs_bounds=True)}
    labelling: dict[str, Timer] = {OURS: partial(native, OURS)}
    for who, label in labellers(case).items():
        require(same_islands(ours, label()), case, f"{who} finds other islands")
        measuring[who] = partial(timed, partial(label_and_measure, who, label, case))
        labelling[who] = partial(timed, label)
    if ours.ndim == 2:
        theirs = np.zeros_like(ours)
        native("imageproc", outputs={"labels": theirs})
        require(same_islands(ours, theirs), case, "imageproc finds other islands")
        labelling["imageproc"] = partial(native, "imageproc")
    return measuring, labelling


def same_islands(ours: Array, theirs: Array) -> bool:
    """Whether the labels differ only in their order."""
    renamed = np.zeros(ours.max() + 1, np.int64)
    renamed[ours] = theirs
    is_one_to_one = renamed[0] == 0 and len(np.unique(renamed)) == len(renamed)
    return bool(is_one_to_one and np.array_equal(renamed[ours], theirs))


def require(holds: bool, case: Case, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"{case.name}: {otherwise}")
