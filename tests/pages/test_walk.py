"""Every page under random settings, sensible or not. A visitor's run fails on any exception."""

import ast
import random
from pathlib import Path
from urllib.parse import urlencode

import pytest

from data.sets.registry import SOURCES


def tabs_of(path):
    """The names in a page's TABS. A page cannot be imported without running it."""
    nodes = ast.parse(path.read_bytes()).body
    [table] = [node.value for node in nodes if ast.unparse(node).startswith("TABS = ")]
    return " ".join(key.value for key in table.keys)


TABS = {path.stem: tabs_of(path) for path in sorted((Path(__file__).parents[2] / "pages").glob("[a-z]*.py"))}
SETTINGS = {
    "data": " ".join(SOURCES) + " typed typed typed",
    "pts": "1_1_A 0__B~1__A 0_0_A~0_0_B~1_1_A~1_1_B 1_2_0.5~2_3_1.5~-4_1_9 "
    "7_1_a~7_2_b~7_9_c 1,5_2_A~x_y 1e9_1e-9_A~2e9_0_B",
    "centres": "1_0~100_0 0_0~0_0~0_0 5 1_2_3_4 a_b",
    "k": "1 2 7 50 999",
    "clusters": "1 2 3 10 99",
    "colours": "2 3 100 256",
    "n": "1 6 7 15 64 300 3000",
    "p": "1 1.5 3 100 inf",
    "weights": "uniform distance distance_squared",
    "metric": "cosine hamming",
    "ranked": "all",
    "scale": "none minmax zscore",
    "task": "classes regression",
    "test": "0 5 50 90",
    "seed": "1 4294967295",
    "gen": "0 2 7",
    "x": "0 1 3 12",
    "y": "0 1 2",
    "cols": "0 0_1 1_2_3 99",
    "qx": "0 5.4 -1e6",
    "qy": "0 2.8 1e-9",
    "step": "0 1 2 3 999",
    "start": "plus random own own",
    "mode": "search build",
    "zoom": "1",
    "folds": "2 10",
    "kmax": "5 200",
    "upto": "3 20",
    "order": "first",
    "row": "1 9 9999",
    "case": "1_2 x_3",
    "by": "pixels shape",
    "read": "pixels shape",
    "from": "pad test upload",
    "ink": "8080 1010f0f0.10f0f010 zz",
    "cell": "3_3 8_1 0_9",
    "photo": "china flower upload",
    "zx": "0 9999",
    "among": "10 100",
    "dims": "1 32",
}
NONSENSE = [
    "",
    "nan",
    "-inf",
    "inf",
    "-1",
    "0.5",
    "1e400",
    "1e29",
    "9" * 30,
    "<b>",
    "../../x",
    "٣",
    "%",
    "a_b~c",
    "\x00",
]


OWN_TABLE = "width,height,depth,kind\n" + "".join(
    f"{n % 2 * 9 + n % 7 * 0.3:.1f},{n % 5 * 1.1:.1f},{n % 11 * 0.7:.1f},{'xy'[n % 2]}\n" for n in range(60)
)


def arrive(visit, page):
    """Your data has nothing to show until it is given a table."""
    visitor = visit(page)
    return visitor.upload("table", "own.csv", OWN_TABLE.encode()) if page == "your_data" else visitor


def has_result(visitor, page):
    return "60 rows" in visitor.text if page == "your_data" else visitor.n_pictures > 0


@pytest.mark.parametrize("page", TABS)
def test_each_tab_opens_on_a_result(visit, page):
    visitor = arrive(visit, page)
    for tab in TABS[page].split():
        visitor.go(f"{page}?tab={tab}")
        assert not visitor.errors
        assert has_result(visitor, page)


@pytest.mark.parametrize("page", TABS)
def test_random_settings_raise_nothing(visit, page):
    rng, visitor, n_drawn = random.Random(page), arrive(visit, page), 0
    for _ in range(40):
        link = {key: rng.choice(values.split()) for key, values in SETTINGS.items() if rng.random() < 0.5}
        visitor.go(f"{page}?{urlencode(link | {'tab': rng.choice(TABS[page].split())})}")
        assert has_result(visitor, page) or visitor.errors
        n_drawn += has_result(visitor, page)
    assert n_drawn >= 28


@pytest.mark.parametrize("nonsense", NONSENSE)
def test_nonsense_in_a_link_gives_a_working_page(visit, nonsense):
    for page in TABS:
        address = f"{page}?{urlencode(dict.fromkeys([*SETTINGS, 'tab'], nonsense))}"
        visitor = arrive(visit, page).go(address) if page == "your_data" else visit(address)
        assert not visitor.errors
        assert has_result(visitor, page)


AWKWARD_TABLES = {
    "one row": "a,b,label\n1,2,x",
    "one feature": "a,label\n" + "".join(f"{n * 1.5},{'xy'[n % 2]}\n" for n in range(12)),
    "one class": "a,b,label\n" + "".join(f"{n * 0.3},{n % 5 * 1.1},x\n" for n in range(12)),
    "a class of one": "a,b,label\n9,9,z\n"
    + "".join(f"{n * 0.3},{n % 5 * 1.1},{'xy'[n % 2]}\n" for n in range(12)),
    "two distinct points": "a,b,c,label\n" + "0,0,0,x\n1,1,1,y\n" * 6,
    "no label": "a,b,c\n" + "".join(f"{n * 0.37},{n % 5 * 1.1},{n % 7 * 0.9}\n" for n in range(30)),
    "many classes": "a,b,label\n" + "".join(f"{n * 0.37},{n % 7 * 1.1},c{n % 30}\n" for n in range(120)),
    "huge and tiny": "a,b,label\n" + "".join(f"{n % 7}e20,{n % 5}e-20,{'xy'[n % 2]}\n" for n in range(20)),
    "not a table": "just some words",
}


@pytest.mark.parametrize("table", AWKWARD_TABLES)
def test_awkward_uploads_raise_nothing(visit, table):
    visitor = visit("your_data").upload("table", "own.csv", AWKWARD_TABLES[table].encode())
    for page, tabs in TABS.items():
        for tab in tabs.split() if page not in ("digits", "compression") else []:
            visitor.go(f"{page}?data=upload&tab={tab}")
            assert visitor.n_pictures or visitor.errors or "in use" in visitor.text
