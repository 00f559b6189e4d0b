"""The two photos that come with scikit-learn. The key is the name in a link."""

from importlib.resources import files

PHOTOS = {"china": "Summer Palace", "flower": "Flower"}
CREDITS = {
    "china": "Photo: danielbuechele on Flickr, CC BY 2.0, as shipped with scikit-learn.",
    "flower": "Photo: vultilion on Flickr, CC BY 2.0, as shipped with scikit-learn.",
}


def photo_file(name: str) -> bytes:
    return files("sklearn.datasets.images").joinpath(f"{name}.jpg").read_bytes()
