import numpy as np
import pyarrow as pa

from ui.charts.bars import silhouette_plot


def outline(values, labels):
    rows = silhouette_plot(np.array(values), np.array(labels))["datasets"]["points"]
    return pa.ipc.open_stream(rows).read_pandas().sort_values("place")


def test_each_of_a_few_points_gets_a_step_of_one_unit():
    rows = outline([0.2, -0.1, 0.7], [0, 1, 0])
    assert rows.value.tolist() == [0.7, 0.2, 0.2, -0.1, -0.1]
    np.testing.assert_allclose(rows.place, [0, 1, 2, 2.05, 3.05])


def test_many_points_keep_each_clusters_size_and_extremes():
    random = np.random.default_rng(0)
    values, labels = random.uniform(-1, 1, 5000), random.choice(3, 5000, p=[0.7, 0.298, 0.002])
    rows = outline(values, labels)
    assert len(rows) < 100
    for cluster in range(3):
        drawn, true = rows[rows.cluster == cluster], values[labels == cluster]
        assert (drawn.value.min(), drawn.value.max()) == (true.min(), true.max())
        np.testing.assert_allclose(np.ptp(drawn.place), len(true))
