import os
import subprocess
import sys
from pathlib import Path

CHECK = """
import sys
from numba.core.dispatcher import Dispatcher
from ui.results.startup import warm_up
from streamlit.testing.v1 import AppTest

def signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("algos.")]
    kernels = [f for module in modules for f in vars(module).values() if isinstance(f, Dispatcher)]
    return {(kernel.__name__, signature) for kernel in kernels for signature in kernel.signatures}

OTHER = {"data": "cancer", "p": "3", "weights": "distance", "by": "shape", "ink": "80208090", "n": "3000"}
warm_up()
ready = signatures()
for page, tabs in TABS.items():
    for tab in tabs.split():
        for link in ({}, OTHER):
            app = AppTest.from_file(APP, default_timeout=120).switch_page(f"pages/{page}.py")
            app.query_params.update(link, tab=tab)
            assert not app.run().exception
print(len(ready), sorted(name for name, _ in signatures() - ready))
"""
SHARING = """
import algos, importlib, pkgutil, ui
from ui.results.startup import _worth_sharing

for module in pkgutil.walk_packages(ui.__path__, "ui."):
    importlib.import_module(module.name)
before = _worth_sharing()
algos.minkowski([0], [1])
print(before, _worth_sharing())
"""
ROOT = Path(__file__).parents[2]


def output_of(script, **environment):
    command, environment = [sys.executable, "-c", script], os.environ | environment
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)


def test_a_second_process_compiles_only_while_the_cache_is_empty(tmp_path):
    assert output_of(SHARING, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_NUM_THREADS="2") == "True False\n"


def test_no_click_waits_for_the_compiler():
    """In a process of its own, where no other test has compiled anything."""
    from tests.pages.test_walk import TABS

    script = f"TABS, APP = {TABS!r}, {str(ROOT / 'app.py')!r}\n{CHECK}"
    n_ready, late = output_of(script).split(maxsplit=1)
    assert int(n_ready) > 5
    assert late.strip() == "[]"
