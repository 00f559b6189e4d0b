"""Records in, charts out. Altair builds each spec once, and its rows travel apart from it."""
