"""Data sets, and the readers and writers of tables, images and digit archives."""
