"""Reading a table, as one pipeline: bytes, cells, layout, columns, roles."""
