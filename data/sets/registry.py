"""Every data set that the pickers offer. The key is its name in a link."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from algos.fast.arrays import Array
from data.sets import customers, generators
from data.sets.dataset import Dataset, Task

SAMPLES = Path(__file__).parents[1] / "samples"
TABLE_TYPES = ("csv", "tsv", "txt", "data", "dat", "tab", "xlsx", "xlsm", "xls")


@dataclass(frozen=True)
class Source:
    title: str
    make: Callable[..., tuple[Array, Array]]
    credit: str
    features: tuple[str, ...] = ("x", "y")
    target_name: str = ""
    classes: tuple[str, ...] = ()
    mixed_units: bool = False
    n: int | None = None  # The usual size of a seeded data set; None for a fixed one.
    kmeans_note: str = ""  # Why K-means cannot find its groups.

    @property
    def task(self) -> Task:
        return "classes" if self.classes else "regression" if self.target_name else "none"

    def arguments(self, seed: int, n: int | None = None) -> tuple[int, ...]:
        return (n or self.n, seed) if self.n else ()

    def load(self, seed: int = 1, n: int | None = None) -> Dataset:
        points, target = self.make(*self.arguments(seed, n))
        return Dataset(
            name=self.title,
            points=points,
            features=self.features,
            target=target,
            task=self.task,
            rows=np.arange(len(points)),
            classes=self.classes,
            target_name=self.target_name,
            mixed_units=self.mixed_units,
            credit=self.credit,
        )


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


def _shape(title: str, make: Callable[..., tuple[Array, Array]], groups: str, note: str = "") -> Source:
    credit = "Synthetic points, generated from the data seed."
    name = "group" if groups else ""
    return Source(title, make, credit, target_name=name, classes=tuple(groups), n=500, kmeans_note=note)


_IRIS_CREDIT = (
    "Iris: measured by E. Anderson, published by R. A. Fisher (1936), as shipped with scikit-learn."
)
_IRIS = _names("sepal length (cm), sepal width (cm), petal length (cm), petal width (cm)")
_SPECIES = _names("setosa, versicolor, virginica")
_NUCLEUS = _names(
    "radius, texture, perimeter, area, smoothness, compactness, concavity, concave points, symmetry, "
    "fractal dimension"
)

SOURCES = {
    "iris": Source("Iris", generators.iris, _IRIS_CREDIT, _IRIS, "species", _SPECIES),
    "iris2": Source("Iris, two species", generators.two_irises, _IRIS_CREDIT, _IRIS, "species", _SPECIES[:2]),
    "wine": Source(
        "Wine",
        generators.wine,
        "Wine: M. Forina and colleagues (UCI), as shipped with scikit-learn.",
        _names(
            "alcohol, malic acid, ash, alkalinity of ash, magnesium, total phenols, flavanoids, "
            "non-flavanoid phenols, proanthocyanins, colour intensity, hue, OD280/OD315, proline"
        ),
        "cultivar",
        _names("cultivar 1, cultivar 2, cultivar 3"),
        mixed_units=True,
    ),
    "cancer": Source(
        "Breast cancer",
        generators.breast_cancer,
        "Breast cancer: W. Wolberg, N. Street and O. Mangasarian (UCI), as shipped with scikit-learn.",
        tuple(form.format(name) for form in ("mean {}", "{} error", "worst {}") for name in _NUCLEUS),
        "diagnosis",
        ("malignant", "benign"),
        mixed_units=True,
    ),
    "dating": Source(
        "Dating (synthetic)",
        generators.dating,
        "Synthetic rows, modelled on the dating example in P. Harrington's Machine Learning in Action.",
        _names("flyer miles, gaming (% of time), ice cream (litres)"),
        "liking",
        _names("did not like, small doses, large doses"),
        mixed_units=True,
        n=1000,
    ),
    "diabetes": Source(
        "Diabetes (regression)",
        generators.diabetes,
        "Diabetes: B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004), as shipped with scikit-learn.",
        _names(
            "age (years), sex, body mass index, blood pressure, total cholesterol, LDL, HDL, "
            "cholesterol / HDL, log triglycerides, blood sugar"
        ),
        "disease progression",
        mixed_units=True,
    ),
    "blobs": _shape("Blobs", generators.blobs, "ABCD"),
    "moons": _shape(
        "Moons",
        generators.moons,
        "AB",
        "Two centres share a straight border, and no straight line parts two moons that hook into each "
        "other.",
    ),
    "rings": _shape(
        "Rings",
        generators.rings,
        "AB",
        "Both rings have the same mean, so no two centres can tell them apart: K-means slices them like a "
        "cake.",
    ),
    "stretched": _shape(
        "Stretched",
        generators.stretched,
        "ABC",
        "K-means favours round clusters: the ends of one long band are farther apart than two bands are.",
    ),
    "uneven": _shape(
        "Uneven",
        generators.uneven,
        "ABC",
        "Splitting the large, wide group saves more inertia than parting the two small ones.",
    ),
    "uniform": _shape(
        "Uniform noise",
        generators.uniform,
        "",
        "There are no groups here, yet K-means returns K clusters all the same.",
    ),
    "six": Source(
        "Six textbook points",
        generators.six_points,
        "The six points of the usual textbook example of a kd-tree.",
    ),
}
# Link names of the two tables that the visitor supplies.
TYPED, UPLOAD = "typed", "upload"


def sample_files() -> dict[str, Path]:
    """The instructor's tables, by their name without its ending, unless that name is taken."""
    files: dict[str, Path] = {}
    for path in sorted(SAMPLES.glob("[!.~]*")):
        if path.suffix[1:].lower() in TABLE_TYPES and path.is_file():
            taken = path.stem in {*SOURCES, TYPED, UPLOAD, customers.NAME, *files}
            files[path.name if taken else path.stem] = path
    return files
