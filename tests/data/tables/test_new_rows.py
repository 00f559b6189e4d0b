import numpy as np
import pytest

from algos import InputError
from data import read_table
from data.tables.new_rows import match_rows
from data.tables.selection import to_dataset

SIZES = "Petal length,width,kind\n1.5,2,a\n3.5,4,b\n5.5,6,a\n"
WITH_IDS = "".join(f"{1000025 + 937 * n},{n * 1.5},{n % 7 * 0.5},{n % 2}\n" for n in range(20))


def match(first, new, features, label=None):
    table = read_table(first.encode(), "first.csv")
    data = to_dataset(table, features, label)
    return match_rows(read_table(new.encode(), "new.csv", like=table), table, data, range(len(features)))


def test_new_rows_are_matched_by_name():
    found = match(SIZES, "note, WIDTH ,petal  length\na,1,2\nb,,4\nc,5,6\n", ["Petal length", "width"])
    np.testing.assert_equal(found.values, [[2, 1], [4, np.nan], [6, 5]])
    with pytest.raises(InputError, match="no column named 'Petal length'"):
        match(SIZES, "width,mass\n1,2\n", ["Petal length", "width"])


def test_an_exact_name_wins_over_a_similar_one():
    assert match("X,x\n7,8\n", "x,X\n1,2\n", ["X", "x"]).values.tolist() == [[2, 1]]


def test_no_category_takes_the_place_of_another():
    first = "x,colour\n" + "1.5,blue\n2.5,green\n3.5,red\n" * 3
    found = match(first, "x,colour\n1,RED\n2,amber\n3,\n4,green\n", ["colour"])
    np.testing.assert_equal(found.values[:, 0], [2, 3, np.nan, 1])
    assert found.unseen == {"colour": ["amber"]}


@pytest.mark.parametrize("new", ["7.5,8.5\n9.5,1.5\n", "1000001,7.5,8.5,1\n1000002,9.5,1.5,0\n"])
@pytest.mark.parametrize(
    ("header", "names"), [("", ["column 2", "column 3", "column 4"]), ("id,a,b,class\n", ["a", "b", "class"])]
)
def test_rows_without_a_header_are_matched_by_their_place(new, header, names):
    assert match(header + WITH_IDS, new, names[:2], names[2]).values.tolist() == [[7.5, 8.5], [9.5, 1.5]]


@pytest.mark.parametrize(
    ("new", "cause"),
    [("7.5,8.5,1\n9.5,1.5,0\n", "could stand for different"), ("7.5\n9.5\n", "do not line up")],
)
def test_rows_that_may_be_a_column_off_are_refused(new, cause):
    with pytest.raises(InputError, match=f"no header.*{cause}"):
        match(WITH_IDS, new, ["column 2", "column 3"], "column 4")


@pytest.mark.parametrize("new", ["5.0,1\n2.0,2\n6+,3\n", "5,1\n2,2\n6+,3\n"])
@pytest.mark.parametrize("five", ["5", "5.0"])
def test_a_whole_number_on_a_scale_is_known_however_it_is_spelt(five, new):
    found = match("rooms,area\n" + f"2,1\n{five},2\n6+,3\n" * 6, "rooms,area\n" + new, ["rooms"])
    assert found.values.ravel().tolist() == [1, 0, 2] and not found.unseen
