"""Reading a table, as one pipeline: bytes, cells, layout, columns, roles."""

from data.tables.options import FEATURE_TYPES, ColumnType, Options
from data.tables.read import read_table
from data.tables.table import Table

__all__ = ["FEATURE_TYPES", "ColumnType", "Options", "Table", "read_table"]
