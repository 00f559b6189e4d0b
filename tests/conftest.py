import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of public files that may not be copied into this repository."""
    folder = os.environ.get("NEARMEANS_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("NEARMEANS_TEST_DATA does not name the folder of reference data")
    return Path(folder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NEARMEANS_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr}"
    return report
