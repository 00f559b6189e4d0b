import pytest

from data.tables import Options

FULL = Options("cp1252", ";", 0, 0, ",", ((0, "id"), (12, "category")), False, True)


def test_options_survive_a_link():
    assert FULL.to_link() == {
        "enc": "cp1252",
        "sep": "semicolons",
        "dec": "comma",
        "na": "value",
        "dates": "dmy",
        "sheet": "0",
        "header": "0",
        "types": "0i12c",
    }
    assert set(FULL.to_link()) == set(Options.LINK_KEYS)
    assert {Options.from_link(FULL.to_link())} == {FULL}
    assert Options().to_link() == {}


@pytest.mark.parametrize("nonsense", ["", "-1", "²", "1.5", "9" * 5000 + "n", "rot13", "3x"])
def test_nonsense_in_a_link_is_ignored(nonsense):
    assert Options.from_link(dict.fromkeys([*Options.LINK_KEYS, "k"], nonsense)) == Options()


def test_a_later_type_replaces_an_earlier_one():
    assert FULL.with_type(12, "date").with_type(3, "text").types == ((0, "id"), (3, "text"), (12, "date"))
