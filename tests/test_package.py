"""What is installed, and how it starts."""

import ast
import os
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from streamlit.web import cli

import launch

ROOT = Path(__file__).parents[1]
PRODUCT = ("algos", "data", "ui", "pages", "app.py", "launch.py")
TOOLS = ("benchmarks", "tests")


def imported_by(parts):
    files = [file for part in parts for file in [*(ROOT / part).rglob("*.py"), *ROOT.glob(f"{part}")]]
    names = set()
    for file in filter(Path.is_file, files):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    ours = {Path(part).stem for part in PRODUCT + TOOLS}
    return {name.split(".")[0] for name in names} - ours - sys.stdlib_module_names


def plain(name):
    return re.sub("[-_.]", "", name).lower()


def listed_in(*files):
    text = "\n".join((ROOT / file).read_text(encoding="utf-8") for file in files)
    return {plain(name) for name in re.findall(r"(?m)^\w[\w.-]*", text)}


@pytest.mark.parametrize(
    ("parts", "files"),
    [(PRODUCT, ["requirements.txt"]), (TOOLS, ["requirements.txt", "requirements-dev.txt"])],
)
def test_every_imported_package_is_listed(parts, files):
    listed, installed = listed_in(*files), packages_distributions()

    def is_listed(module):
        """Of a package that is not installed, the name is all there is to go by: faiss is in faiss-cpu."""
        if module in installed:
            return bool(listed & set(map(plain, installed[module])))
        return any(name.startswith(plain(module)) for name in listed)

    modules = imported_by(parts)
    assert "numpy" in modules
    assert [module for module in sorted(modules) if not is_listed(module)] == []


@pytest.mark.parametrize(
    ("arguments", "environment", "address"),
    [
        ([], {}, "127.0.0.1"),
        (["--server.address=0.0.0.0"], {}, "0.0.0.0"),
        ([], {"STREAMLIT_SERVER_ADDRESS": "::1"}, "::1"),
    ],
)
def test_the_command_listens_on_loopback_unless_told_otherwise(monkeypatch, arguments, environment, address):
    runs = []
    monkeypatch.setattr(cli, "_main_run", lambda file, args, flag_options: runs.append(flag_options))
    monkeypatch.setattr(os, "environ", environment)
    monkeypatch.setattr(sys, "argv", ["nearmeans", *arguments])
    with pytest.raises(SystemExit):
        launch.main()
    assert runs[0]["server_address"] == address
    assert "address" not in (ROOT / ".streamlit/config.toml").read_text(encoding="utf-8")
