"""Handwritten digits from files: an archive of 32×32 text bitmaps, one bitmap, or a photo."""

import hashlib
import re
import zipfile
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from algos.checks import InputError
from algos.fast.arrays import Floats, Ints, Pixels
from algos.record import Record
from data.limits import check_file, open_archive
from data.pictures.images import read_image

SIDE = 32
LARGEST_BITMAP = 8192  # bytes: ample for UTF-16, or for a space after every pixel
MAX_BITMAPS = 20_000
BITMAP_NAME = re.compile(r"(\d)_.*\.txt", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, eq=False)
class Digits(Record):
    """The two folders of an archive, each in file-name order."""

    train_images: Pixels  # (n, 32, 32): 1 for ink, 0 for paper
    train_labels: Ints  # (n,)
    test_images: Pixels
    test_labels: Ints
    train_names: tuple[str, ...]
    test_names: tuple[str, ...]
    digest: str


def read_digits(content: bytes) -> Digits:
    """A zip file with the folders trainingDigits and testDigits, however deep they lie."""
    check_file(content)
    with open_archive(content) as archive:
        train_images, train_labels, train_names = _read_folder(archive, "train", "trainingDigits")
        test_images, test_labels, test_names = _read_folder(archive, "test", "testDigits")
    digest = hashlib.sha256(content).hexdigest()
    return Digits(train_images, train_labels, test_images, test_labels, train_names, test_names, digest)


def read_digit(content: bytes, name: str) -> Floats:
    """One text bitmap, or a photo of one digit, as (h, w) values from 0 for paper to 1 for ink."""
    check_file(content)
    if name.lower().endswith(".txt"):
        ink = _read_bitmap(content, name).astype(np.float64)
    else:
        from data.pictures.ink import find_ink  # It brings in SciPy, which nothing else here needs.

        ink = find_ink(read_image(content))
    if ink.min() == ink.max():
        raise InputError(f"No ink stands out in {name}. Use one digit that contrasts with a plain ground.")
    return ink


def _read_folder(archive: zipfile.ZipFile, prefix: str, folder: str) -> tuple[Pixels, Ints, tuple[str, ...]]:
    """The images, labels and names of the bitmaps in folders whose names start with `prefix`."""
    found = [
        (path.name, entry)
        for entry in archive.infolist()
        if BITMAP_NAME.fullmatch((path := PurePosixPath(entry.filename.replace("\\", "/"))).name)
        and path.parent.name.lower().startswith(prefix)
    ]
    if not 0 < len(found) <= MAX_BITMAPS:
        raise InputError(
            f"The archive needs a folder {folder} with 1 to {MAX_BITMAPS:,} bitmaps named like 7_12.txt, "
            f"but has {len(found):,} there. Zip the folders trainingDigits and testDigits together."
        )
    found.sort(key=lambda pair: pair[0])
    images = []
    for _, entry in found:
        with archive.open(entry) as file:
            images.append(_read_bitmap(file.read(LARGEST_BITMAP + 1), entry.filename))
    names = tuple(name for name, _ in found)
    return np.stack(images), np.array([int(name[0]) for name in names], np.int64), names


def _read_bitmap(content: bytes, name: str) -> Pixels:
    # Dropped: white space, commas, byte-order marks and the zero bytes of UTF-16.
    lines = content[: LARGEST_BITMAP + 1].translate(None, b" \t,\0\xef\xbb\xbf\xff\xfe").split()
    pixels = np.frombuffer(b"".join(lines), np.uint8) - ord("0")
    if [len(line) for line in lines] != [SIDE] * SIDE or pixels.max() > 1:
        raise InputError(
            f"A text bitmap has {SIDE} lines of {SIDE} characters, each 0 or 1, but {name} does not. "
            "Mend that file or leave it out."
        )
    return pixels.reshape(SIDE, SIDE)
