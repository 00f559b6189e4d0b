"""The one list of pages."""

PAGES = {
    "app.py": "Nearmeans",
    "pages/knn.py": "KNN",
    "pages/accuracy_vs_k.py": "Choosing k",
    "pages/normalisation.py": "Normalisation",
    "pages/digits.py": "Digits",
    "pages/kd_tree.py": "kd-tree",
    "pages/kmeans.py": "K-means",
    "pages/compression.py": "Compression",
    "pages/your_data.py": "Your data",
}
