import numpy as np
import pytest

from algos import InputError
from data import read_table
from data.tables.selection import to_dataset


def read(text):
    return read_table(text.encode(), "table.csv")


def labelled(labels, task=None):
    table = read("x;label\n" + "".join(f"{n}.5;{label}\n" for n, label in enumerate(labels)))
    return to_dataset(table, ["x"], "label", task)


def test_gaps_cost_no_row():
    table = read("x,y,z,c\n1,2,,a\n3,,4,b\n5,6,7,\n8,9,1,b\n")
    dataset = to_dataset(table, ["y", "x"], "c")
    np.testing.assert_equal(dataset.points, [[2, 1], [np.nan, 3], [6, 5], [9, 8]])
    assert (dataset.places, dataset.labelled.rows.tolist()) == ((1, 0), [0, 1, 3])
    unlabelled = to_dataset(table, ["x"], None)
    assert (unlabelled.task, len(unlabelled.target), len(unlabelled.rows)) == ("none", 0, 4)


def test_cells_come_back_in_the_tables_own_terms():
    table = read(
        "id,day,colour,x\nA7,2024-03-01,red,1.5\nA8,2024-03-02,,2\nA9,,blue,3\nB1,2024-01-31,red,4\n"
    )
    dataset = to_dataset(table, ["day", "colour", "x"], None)
    assert [dataset.text(0, column) for column in range(3)] == ["2024-03-01", "red", "1.5"]
    assert (dataset.text(1, 1), dataset.text(2, 0), dataset.name_of(3)) == ("", "", "B1")
    assert (dataset.categorical.tolist(), dataset.spans[0]) == ([False, True, False], 31)


@pytest.mark.parametrize(
    ("labels", "classes", "target"),
    [
        (["10", "5.0", "-1", "5"], ("-1", "5", "10"), [2, 1, 0, 1]),
        (["4", "5.0", "6+", "5"] * 5, ("4", "5", "6+"), [0, 1, 2, 1] * 5),
        (["cat ", "dog.", *["Cat", "Dog"] * 5], ("Cat", "Dog"), [0, 1] * 6),
        (["aa", "AA", "Aa"] * 3, ("AA", "Aa", "aa"), [2, 0, 1] * 3),
        (["aa", "Aa", *["AA"] * 20], ("AA", "Aa", "aa"), [2, 1, *[0] * 20]),
        (["6+", *"12345" * 2], (*"12345", "6+"), [5, *range(5), *range(5)]),
        (["type 10", "type  2", "type 2"], ("type 2", "type 10"), [1, 0, 0]),
        (["the\u0301", "thé"], ("thé",), [0, 0]),
        (["None", "mild", "N/A"], ("mild", "None"), [1, 0, -1]),
        (["+", "-"], ("+", "-"), [0, 1]),
        (["010", "002"], ("002", "010"), [1, 0]),
        (["![x](y.png)", "=1+1"], ("![x](y.png)", "=1+1"), [0, 1]),
    ],
)
def test_classes(labels, classes, target):
    dataset = labelled(labels)
    assert (dataset.task, dataset.classes, dataset.target.tolist()) == ("classes", classes, target)


def test_the_data_set_says_which_spellings_were_merged_and_which_were_not():
    merged, apart = labelled(["cat", *["Cat", "Dog"] * 5, *["dog"] * 4]).notes
    assert merged == "In label, the rare spelling “cat” counts as “Cat”."
    assert apart.startswith("In label, “Dog” is kept apart from “dog”.")


def test_the_task_follows_the_target_unless_it_is_switched():
    assert [labelled(labels).task for labels in (range(20), range(21), [1, 2.5])] == [
        "classes",
        "regression",
        "regression",
    ]
    assert labelled([3, 1], "regression").target.tolist() == [3, 1]
    assert labelled([2.5, 1], "classes").classes == ("1", "2.5")


@pytest.mark.parametrize(
    ("features", "label", "task", "cause"),
    [
        ([], "c", None, "No column.*is a feature"),
        (["x", "id"], None, None, "'id' holds IDs"),
        (["x"], "x", None, "both the label and a feature"),
        (["w"], None, None, "no column named 'w'"),
        (["x"], "y", None, "'y' is empty"),
        (["x"], "c", "regression", "holds text such as 'a'"),
    ],
)
def test_nothing_usable(features, label, task, cause):
    with pytest.raises(InputError, match=cause):
        to_dataset(read("id,x,y,c\nP1,1,,a\nP2,2,,a\nP3,4,,b\n"), features, label, task)
