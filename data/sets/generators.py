"""Points and targets of the bundled data sets.

The scripts that users take away quote these functions, so each stands alone on NumPy. Each imports
scikit-learn for itself, which also lets a cold server draw the page's frame half a second sooner.
"""

import numpy as np


def iris() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_iris

    return load_iris(return_X_y=True)


def two_irises() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_iris

    points, species = load_iris(return_X_y=True)
    return points[:100], species[:100]


def wine() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_wine

    return load_wine(return_X_y=True)


def breast_cancer() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_breast_cancer

    return load_breast_cancer(return_X_y=True)


def diabetes() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_diabetes

    return load_diabetes(return_X_y=True, scaled=False)


def six_points() -> tuple[np.ndarray, np.ndarray]:
    return np.array([[2.0, 3], [5, 4], [9, 6], [4, 7], [8, 1], [7, 2]]), np.empty(0)


def dating(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    group = rng.choice(4, n, p=[0.16, 0.17, 0.33, 0.34])  # The first two groups are one class.
    a, b = rng.normal(size=(n, 2)).T
    b = np.where(group == 1, 0.55 * a + np.sqrt(1 - 0.55**2) * b, b)
    spread_evenly = rng.uniform(22_000, 60_000, n)
    miles = np.choose(group, [spread_evenly, 70_000 + 6_000 * a, 10_000 + 5_000 * a, 35_000 + 10_000 * a])
    gaming = np.choose(group, [3 + 1.6 * b, 10 + 3.6 * b, 3 + 2.8 * b, 10 + 2 * b])
    points = np.column_stack([miles.round(), gaming.round(3), rng.uniform(0, 1.7, n).round(3)])
    return points.clip(min=0), (group - 1).clip(min=0)


def blobs(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_blobs

    return make_blobs(n, centers=4, random_state=seed)


def moons(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_moons

    return make_moons(n, noise=0.12, random_state=seed)


def rings(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_circles

    return make_circles(n, noise=0.07, factor=0.45, random_state=seed)


def stretched(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_blobs

    points, group = make_blobs(n, centers=[[0, -2], [0, 0], [0, 2]], random_state=seed)
    across = points[:, 1] * 0.3 + (group - 1) * 1.4
    return np.column_stack([points[:, 0] * 3, across + points[:, 0]]), group


def uneven(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import make_blobs

    sizes = [n - 2 * (n // 10), n // 10, n // 10]
    centers = [[0, 0], [7, 1.2], [7, -1.2]]
    return make_blobs(sizes, centers=centers, cluster_std=[1.8, 0.35, 0.35], random_state=seed)


def uniform(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    return np.random.default_rng(seed).uniform(0, 10, (n, 2)).round(2), np.empty(0)
