"""A visitor's corrections to how a table is read, and their form in a link."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, get_args

ColumnType: TypeAlias = Literal["number", "category", "date", "text", "id"]
COLUMN_TYPES: tuple[ColumnType, ...] = get_args(ColumnType)
FEATURE_TYPES: tuple[ColumnType, ...] = ("number", "category", "date")

ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western European",
    "mac-roman": "Western European, old Mac",
    "cp850": "Western European, DOS",
    "cp1250": "Central European",
    "iso8859-2": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "euc_jp": "Japanese",
    "cp949": "Korean",
}
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
MARKS = {".": "point", ",": "comma"}

# For each option that is a choice: its key in a link, and the word there for each of its values.
CHOICES: dict[str, tuple[str, Mapping]] = {
    "encoding": ("enc", {name: name for name in ENCODINGS}),
    "separator": ("sep", SEPARATORS),
    "decimal": ("dec", MARKS),
    "na_is_gap": ("na", {True: "gap", False: "value"}),
    "day_first": ("dates", {True: "dmy", False: "mdy"}),
}
COUNTS = ("sheet", "header")


@dataclass(frozen=True)
class Options:
    """What is left at None is worked out. Nothing here comes from inside the file."""

    LINK_KEYS = (*(key for key, _ in CHOICES.values()), *COUNTS, "types")

    encoding: str | None = None  # a link holds only those in ENCODINGS
    separator: str | None = None
    sheet: int | None = None  # its place in `Table.sheets`, from 0
    header: int | None = None  # n if the n-th row that is not empty holds the names, and 0 if none does
    decimal: str | None = None
    types: tuple[tuple[int, ColumnType], ...] = ()  # by the column's place, from 0
    na_is_gap: bool | None = None  # in columns of text; among numbers it always is one
    day_first: bool | None = None

    def with_type(self, column: int, column_type: ColumnType) -> Self:
        return replace(self, types=tuple(sorted({**dict(self.types), column: column_type}.items())))

    def to_link(self) -> dict[str, str]:
        """Such as `{"dec": "comma", "types": "0i3c"}`. Only what is set gets a key."""
        link = {key: words.get(getattr(self, name)) for name, (key, words) in CHOICES.items()}
        link |= {name: str(getattr(self, name)) for name in COUNTS if getattr(self, name) is not None}
        link["types"] = "".join(f"{column}{column_type[0]}" for column, column_type in self.types)
        return {key: word for key, word in link.items() if word}

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> Self:
        """Other keys, and values that make no sense, are ignored."""
        found = {
            name: value
            for name, (key, words) in CHOICES.items()
            for value, word in words.items()
            if word == link.get(key)
        }
        found |= {name: int(link[name]) for name in COUNTS if re.fullmatch("[0-9]{1,6}", link.get(name, ""))}
        by_letter = {column_type[0]: column_type for column_type in COLUMN_TYPES}
        pairs = re.findall(r"(?<![0-9])([0-9]{1,4})([a-z])", link.get("types", ""))
        types = {int(column): by_letter[letter] for column, letter in pairs if letter in by_letter}
        return cls(**found, types=tuple(sorted(types.items())))
