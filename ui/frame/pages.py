"""The one list of pages."""

from typing import NamedTuple


class Page(NamedTuple):
    path: str
    label: str
    teaches: str = ""
    takes_a_table: bool = False


ALL = (
    Page("app.py", "Nearmeans"),
    Page("pages/knn.py", "KNN", "knn", takes_a_table=True),
    Page("pages/accuracy_vs_k.py", "Choosing k", "knn", takes_a_table=True),
    Page("pages/normalisation.py", "Normalisation", "knn", takes_a_table=True),
    Page("pages/digits.py", "Digits", "knn"),
    Page("pages/kd_tree.py", "kd-tree", "knn", takes_a_table=True),
    Page("pages/kmeans.py", "K-means", "kmeans", takes_a_table=True),
    Page("pages/compression.py", "Compression", "kmeans"),
    Page("pages/your_data.py", "Your data"),
)
PAGES = {page.path: page.label for page in ALL}
TABLE_PAGES = [page.path for page in ALL if page.takes_a_table]


def teaching(algorithm: str) -> list[str]:
    return [page.path for page in ALL if page.teaches == algorithm]
