"""Data sets, and the readers and writers of tables, images and digit archives."""

from data.pictures.digit_files import read_digits
from data.pictures.images import read_image
from data.tables.read import read_table

__all__ = ["read_digits", "read_image", "read_table"]
