"""The lesson on the home page. A test opens each link, and checks that the answer holds there."""

from typing import NamedTuple


class Question(NamedTuple):
    ask: str
    page: str
    link: str
    answer: str


LESSON = (
    Question(
        "Which species is an iris with sepals of 5.0 by 2.6 cm?",
        "knn",
        "data=iris2&k=2&test=0&qx=5&qy=2.6",
        "Versicolor. Its 2 nearest neighbours are both versicolor, and that vote is all there is to KNN.",
    ),
    Question(
        "What happens to the regions at k = 1?",
        "knn",
        "k=1",
        "They break into islands around single flowers, and 64.4% of the test rows are right. "
        "Raise k to 15: the borders smooth out, and 73.3% are.",
    ),
    Question(
        "Is (5, 1) or (4, 4) nearer to (1, 1)?",
        "knn",
        "p=3&tab=distance",
        "It depends on p. (5, 1) is always 4 away. (4, 4) is 4.2426 away at p = 2 but 3.7798 at p = 3, "
        "and becomes the nearer at p ≈ 2.409.",
    ),
    Question(
        "Does k = 1 always get its own training rows right?",
        "accuracy_vs_k",
        "k=1",
        "No: on the sepals it gets 94.3%. Some flowers have the same measurements but different species.",
    ),
    Question(
        "Can one validation split find the best k?",
        "accuracy_vs_k",
        "tab=luck",
        "Hardly. With only the seed changed, its “best” k runs from 3 to 37. Cross-validation averages "
        "that luck.",
    ),
    Question(
        "Why does KNN do badly on the raw dating data?",
        "normalisation",
        "k=3",
        "Flyer miles make up over 99.9% of the squared distance, so the other features have no say. "
        "Min-max scaling takes the error rate from 20.0% to 5.0%.",
    ),
    Question(
        "How well can neighbours read handwriting from raw pixels?",
        "digits",
        "k=3",
        "Very well, when the digits are centred alike: 7 of 540 are misread.",
    ),
    Question(
        "How many of six points must a kd-tree look at to find the nearest to (3, 4.5)?",
        "kd_tree",
        "data=six",
        "It enters 4 nodes and finds (2, 3) at 1.8028. The root's cut is farther away than that, so the "
        "two points beyond it are never measured.",
    ),
    Question(
        "Does a kd-tree help in 32 dimensions?",
        "kd_tree",
        "tab=limits",
        "Not among 1,000 uniform points. A search enters 1.5% of the nodes in 2 dimensions, but 100.0% in "
        "32.",
    ),
    Question(
        "There are four blobs. Do the elbow and the silhouette say K = 4?",
        "kmeans",
        "clusters=4&tab=choose",
        "Neither does. The elbow suggests K = 3 and the silhouette K = 2, with a lower peak at 4, because "
        "three of the blobs lie close together.",
    ),
    Question(
        "Does K-means find clusters in pure noise?",
        "kmeans",
        "data=uniform&clusters=4&tab=choose",
        "It always returns K of them, here with a mean silhouette of about 0.4. Only the comparison with "
        "other noise shows that there are no clear clusters.",
    ),
    Question(
        "Can K-means separate two rings?",
        "kmeans",
        "data=rings&clusters=2&tab=clusters",
        "No. Its borders are straight, so it places about half of the points rightly: no better than a coin.",
    ),
    Question(
        "Do 64 colours beat JPEG?",
        "compression",
        "colours=64&tab=bytes",
        "Not on this photo. The JPEG is smaller than the indexed PNG, and closer to the original too.",
    ),
)
