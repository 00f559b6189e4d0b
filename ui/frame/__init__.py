"""The page frame, the link, navigation and the server's set-up."""

from pathlib import Path

ASSETS = Path(__file__).parents[1] / "assets"
