import numpy as np
import pytest


class Fruit:
    """Eight rows that the tests write in many forms, each of which must be read alike."""

    rows = (
        (3.5, 40.25, "plum"),
        (4.25, 42.5, "plum"),
        (2.75, 39.5, "plum"),
        (3.25, 44.75, "plum"),
        (8.5, 61.25, "lime"),
        (9.75, 66.5, "lime"),
        (7.25, 58.75, "lime"),
        (8.75, 63.5, "lime"),
    )

    def lines(self, form="{},{},{}"):
        return [form.format(*row) for row in self.rows]

    def check(self, table, names=("width", "mass", "sort")):
        assert (*table.features, table.label) == names
        np.testing.assert_array_equal(table.frame[table.features], [row[:2] for row in self.rows])
        assert table.frame[table.label].tolist() == [row[2] for row in self.rows]
        assert table.strays == []


@pytest.fixture(scope="session")
def fruit():
    return Fruit()
