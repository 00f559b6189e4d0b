import os
import subprocess
import sys
from pathlib import Path

CHECK = """
import sys
from numba.core.dispatcher import Dispatcher
from ui.frame import compiling
from ui.frame.startup import warm_up
from streamlit.testing.v1 import AppTest

def signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("algos.")]
    kernels = [f for module in modules for f in vars(module).values() if isinstance(f, Dispatcher)]
    return {(kernel.__name__, signature) for kernel in kernels for signature in kernel.signatures}

OTHER = {"data": "cancer", "p": "3", "weights": "distance", "by": "shape", "ink": "80208090", "n": "3000"}
compiling.is_done = lambda: False  # As on a first run.
warm_up()
ready = signatures()
for page, tabs in TABS.items():
    for tab in tabs.split():
        for link in ({}, OTHER):
            app = AppTest.from_file(APP, default_timeout=120).switch_page(f"pages/{page}.py")
            app.query_params.update(link, tab=tab)
            assert not app.run().exception
print(len(ready), len({name for name, _ in ready}), sorted(name for name, _ in signatures() - ready))
"""
START = """
import threading
from algos.fast.pixels import _compare as compare
from ui.frame import compiling
from ui.frame import startup

put_off = []
threading.Timer.start = lambda timer: put_off.append(timer.function)
startup.warm_up.__wrapped__()
at_once = bool(compare.signatures)
for work in put_off:
    work()
helper = compiling.start_helper()
print(at_once, bool(compare.signatures), helper and helper.returncode)
"""
ROOT = Path(__file__).parents[2]


def output_of(script, **environment):
    command, environment = [sys.executable, "-c", script], os.environ | environment
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)


def test_kernels_are_compiled_before_the_first_chart_but_loaded_after_it(tmp_path):
    """Each start tells whether a palette kernel was ready at once and in the end, and how its helper did."""

    def start():
        return output_of(START, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_NUM_THREADS="2").strip()

    assert start() == "True True 0"
    assert start() == "False True None"
    [stamp] = tmp_path.glob("*/complete")
    os.utime(stamp, (0, 0))  # As after an upgrade.
    assert start() == "True True 0"


def test_no_click_waits_for_the_compiler():
    """In a process of its own, where no other test has compiled anything."""
    from tests.pages.test_walk import TABS

    script = f"TABS, APP = {TABS!r}, {str(ROOT / 'app.py')!r}\n{CHECK}"
    n_ready, n_kernels, late = output_of(script).split(maxsplit=2)
    assert int(n_ready) == int(n_kernels) > 5
    assert late.strip() == "[]"
