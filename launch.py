"""The `nearmeans` command: `streamlit run app.py`, wherever the package is installed."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    # Streamlit would offer the app to the whole network. --server.address overrules this.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    cli.main(["run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
