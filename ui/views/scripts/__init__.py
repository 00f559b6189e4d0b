"""The scripts that visitors take away, to reproduce a view."""
