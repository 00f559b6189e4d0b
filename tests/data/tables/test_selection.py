import pytest

from algos import InputError
from data import read_table
from data.tables.selection import match_features, to_dataset


def read(text):
    return read_table(text.encode(), "table.csv")


def labelled(labels, task=None):
    table = read("x;label\n" + "".join(f"{n}.5;{label}\n" for n, label in enumerate(labels)))
    return to_dataset(table, ["x"], "label", task)


def test_only_gaps_in_the_chosen_columns_cost_a_row():
    table = read("x,y,z,c\n1,2,,a\n3,,4,b\n5,6,7,\n8,9,1,b\n")
    dataset = to_dataset(table, ["y", "x"], "c")
    assert (dataset.rows.tolist(), dataset.points.tolist()) == ([0, 3], [[2, 1], [9, 8]])
    unlabelled = to_dataset(table, ["x"], None)
    assert (unlabelled.task, len(unlabelled.target), len(unlabelled.rows)) == ("none", 0, 4)


@pytest.mark.parametrize(
    ("labels", "classes", "target"),
    [
        (["10", "5.0", "-1", "5"], ("-1", "5", "10"), [2, 1, 0, 1]),
        (["cat ", "Dog", "Cat", "Cat", "dog."], ("Cat", "Dog"), [0, 1, 0, 0, 1]),
        (["type 10", "type  2", "Type 2"], ("type 2", "type 10"), [1, 0, 0]),
        (["the\u0301", "thé"], ("thé",), [0, 0]),
        (["None", "mild", "NA"], ("mild", "None"), [1, 0]),
        (["+", "-"], ("+", "-"), [0, 1]),
        (["010", "002"], ("002", "010"), [1, 0]),
        (["![x](y.png)", "=1+1"], ("![x](y.png)", "=1+1"), [0, 1]),
    ],
)
def test_classes(labels, classes, target):
    dataset = labelled(labels)
    assert (dataset.task, dataset.classes, dataset.target.tolist()) == ("classes", classes, target)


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
        ([], "c", None, "at least one"),
        (["x", "c"], None, None, "must be numbers.*'c'"),
        (["x"], "x", None, "both the label and a feature"),
        (["w"], None, None, "no column named 'w'"),
        (["x", "y"], None, None, "Every row.*'y'"),
        (["x"], "c", "regression", "holds text such as 'a'"),
    ],
)
def test_nothing_usable(features, label, task, cause):
    with pytest.raises(InputError, match=cause):
        to_dataset(read("x,y,c\n1,,a\n2,,a\n,3,b\n"), features, label, task)


def test_new_rows_are_matched_by_name():
    table = read("note, WIDTH ,petal  length\na,1,2\nb,,4\nc,5,6\n")
    points, rows = match_features(table, ["Petal length", "width"])
    assert (points.tolist(), rows.tolist()) == ([[2, 1], [6, 5]], [0, 2])
    with pytest.raises(InputError, match="no column named 'height', 'mass'"):
        match_features(table, ["height", "width", "mass"])


def test_an_exact_name_wins_over_a_similar_one():
    assert match_features(read("x,X\n1,2\n"), ["X", "x"])[0].tolist() == [[2, 1]]
