import pytest

from algos import InputError
from data import read_table
from data.tables import Options

HEADER = "width,mass,sort"


def read(*lines, like=None, **options):
    return read_table(("\n".join(lines) + "\n").encode(), "table.csv", Options(**options), like=like)


@pytest.mark.parametrize(
    "head",
    [
        [HEADER, "centimetres,grams,", "outer,net,"],
        [HEADER, "How wide?,How heavy?,Which one?", '"{""Id"":1}","{""Id"":2}","{""Id"":3}"'],
        [HEADER, "continuous,continuous,discrete"],
        [HEADER, "float,float,string"],
        [HEADER, "(cm),(g),(-)"],
        ["size,,sort", "width,mass,"],
        ["size,size,what", HEADER],
        ["Made by,the lab,in spring", "", HEADER],
    ],
    ids=str,
)
def test_stacked_headers(fruit, head):
    fruit.check(read(*head, *fruit.lines()))


def test_a_name_over_two_columns_leaves_the_naming_to_the_row_below(fruit):
    fruit.check(
        read("id,size,,sort", ",width,mass,", *(f"a{n},{row}" for n, row in enumerate(fruit.lines())))
    )


def test_repeated_names_get_their_groups():
    table = read("site,spring,,autumn,", ",mean,sd,mean,sd", "a,1.5,2,3,4", "b,5,6,7.5,9")
    assert list(read(",w,w,h,h", ",lo,hi,lo,hi", "a,1,2,3,4.5", "b,5,6,7,8.5").frame)[1:3] == ["w lo", "w hi"]
    assert list(table.frame) == ["site", "spring mean", "spring sd", "autumn mean", "autumn sd"]


@pytest.mark.parametrize("names", ["400,450,class", "2019,2020,sort", "0,1,sort", "1650.5,1649.1,sort"])
def test_numbers_as_names(fruit, names):
    fruit.check(read(names, *fruit.lines()), tuple(names.split(",")))


def test_a_series_of_numbers_alone_as_names():
    rows = [f"{n}.5,{n * n},{9 - n},7.{n}" for n in range(8)]
    assert list(read("2,4,6,8", *rows).frame) == ["2", "4", "6", "8"]


@pytest.mark.parametrize(
    ("names", "row"), [("name,2019,2020", "n{0},200{0},199{0}"), ("400.5,402.1,404.9", "0.{0},0.1{0},0.2{0}")]
)
def test_numbers_as_names_without_classes(names, row):
    assert list(read(names, *map(row.format, range(8))).frame) == names.split(",")


@pytest.mark.parametrize("first", ["4,40,quince", "400,450,plum", "1,2,plum", "5,oops,plum"])
def test_an_odd_first_row_is_still_data(fruit, first):
    assert len(read(first, *fruit.lines()).frame) == 9


@pytest.mark.parametrize("first", ["lost,lost,plum", "<0.5,<1,quince", "3 mm,2 oz,"])
def test_a_first_row_of_strays_under_the_header_is_still_data(fruit, first):
    assert len(read(HEADER, first, *fruit.lines()).frame) == 9


@pytest.mark.parametrize("head", [[HEADER], ["Export", HEADER, "cm,g,"], ["\ufeff" + HEADER]], ids=str)
def test_two_exports_joined(fruit, head):
    table = read(*head, *fruit.lines()[:5], *head, *fruit.lines()[5:])
    fruit.check(table)
    assert "for repeating the header" in table.notes[-1]


def test_exports_joined_in_another_order_are_refused(fruit):
    with pytest.raises(InputError, match="Row 6 repeats the header with its columns in another order"):
        read(HEADER, *fruit.lines()[:4], "mass,width,sort", *fruit.lines("{1},{0},{2}")[4:])


@pytest.mark.parametrize(
    ("first", "second", "last"),
    [
        ("Subtotal", "Subtotal", "Total of all"),
        ("plum Total", "lime Total", "Grand Total"),
        ("Zwischensumme", "Zwischensumme", "Summe"),
        ("小计", "小计", "合计"),
    ],
)
def test_subtotals_are_skipped_and_counted(fruit, first, second, last):
    rows = fruit.lines("{2},{0},{1}")
    table = read(
        "sort,width,mass", *rows[:4], f"{first},13.75,167", *rows[4:], f"{second},34.25,250", f"{last},48,417"
    )
    fruit.check(table)
    assert sum(int(note[0]) for note in table.notes if "skipped" in note) == 3


@pytest.mark.parametrize(
    "footer", [["48,417,"], ["48,417,Total"], ["", "Source: our own", "(8 rows)"]], ids=str
)
def test_a_last_row_that_adds_up_needs_no_name(fruit, footer):
    fruit.check(read(HEADER, *fruit.lines(), *footer))


@pytest.mark.parametrize("names", [("", ""), ("a Average", "b Average")], ids=str)
def test_summaries_between_groups(fruit, names):
    rows, sums = (
        fruit.lines("x,{},{},{}"),
        ("13.75,167", "34.25,250") if not names[0] else ("3.4,41.8", "8.6,62.5"),
    )
    fruit.check(
        read("shop," + HEADER, *rows[:4], f"{names[0]},{sums[0]},", *rows[4:], f"{names[1]},{sums[1]},")
    )


def test_questions_above_import_ids_in_a_table_of_text():
    table = read("Q1,Q2,Q3", "Colour?,Shape?,Ripe?", ",".join(['"{""ImportId"":""QID""}"'] * 3), *WORDS)
    assert (list(table.frame), len(table.frame)) == (["Q1", "Q2", "Q3"], 5)


def test_what_is_merely_called_total_stays():
    rows = ["Shell,2,5", "Total,2,7", "BP,3,1", "Total,9,9", "Esso,4,4", "Total Energies,1,8", "BP,2,2"]
    assert len(read("firm,a,b", *rows).frame) == len(rows)


def test_a_class_called_average_stays(fruit):
    rows = [row.replace("lime", "average") for row in fruit.lines("{2},{0},{1}")]
    assert len(read("sort,width,mass", *rows).frame) == 8


WORDS = ["red,round,yes", "green,long,no", "red,long,yes", "green,round,no", "red,round,no"]


@pytest.mark.parametrize("head", [[], ["A title", ""]], ids=str)
def test_a_table_of_text_alone(head):
    table = read(*head, "colour,shape,ripe", *WORDS)
    assert (table.features, table.label, len(table.frame)) == (["colour", "shape"], "ripe", 5)
    assert read(*head, *WORDS).frame.shape == (5, 3)


def test_one_new_row_of_text_is_known_by_the_first_file():
    first = read("colour,shape,ripe", *WORDS)
    assert read("red,long", like=first).frame.shape == (1, 2)
    assert list(read("Shape,Colour", "oval,blue", like=first).frame) == ["Shape", "Colour"]


def test_prose_is_no_table():
    with pytest.raises(InputError, match="No column of numbers, categories or dates"):
        read(
            "Dear all;",
            "the meeting is off;",
            "we shall find another day;",
            *(f"word{n} and so on;" for n in range(12)),
        )
