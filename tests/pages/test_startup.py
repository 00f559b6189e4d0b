import subprocess
import sys
from pathlib import Path

CHECK = """
import sys
from numba.core.dispatcher import Dispatcher
from ui.frame.startup import _load_the_rest
from streamlit.testing.v1 import AppTest

def signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("algos.")]
    kernels = [f for module in modules for f in vars(module).values() if isinstance(f, Dispatcher)]
    whole = [kernel for kernel in kernels if not kernel.targetoptions.get("forceinline")]
    return {(kernel.__name__, signature) for kernel in whole for signature in kernel.signatures}

OTHER = {"data": "cancer", "p": "3", "weights": "distance", "by": "shape", "ink": "80208090", "n": "3000"}
_load_the_rest()
ready = signatures()
for page, tabs in TABS.items():
    for tab in tabs.split():
        for link in ({}, OTHER):
            app = AppTest.from_file(APP, default_timeout=120).switch_page(f"pages/{page}.py")
            app.query_params.update(link, tab=tab)
            assert not app.run().exception
print(len(ready), len({name for name, _ in ready}), sorted(name for name, _ in signatures() - ready))
"""
ROOT = Path(__file__).parents[2]


def test_no_click_waits_for_the_compiler():
    """In a process of its own, where no other test has compiled anything."""
    from tests.pages.test_walk import TABS

    script = f"TABS, APP = {TABS!r}, {str(ROOT / 'app.py')!r}\n{CHECK}"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    n_ready, n_kernels, late = output.split(maxsplit=2)
    assert int(n_ready) == int(n_kernels) > 5
    assert late.strip() == "[]"


def test_importing_the_app_changes_nothing():
    state = "(dict(os.environ), gc.get_threshold(), threading.active_count())"
    script = f"import gc, os, threading, numba, pandas; before = {state}; import ui.frame.page; "
    subprocess.run([sys.executable, "-c", f"{script}assert {state} == before"], cwd=ROOT, check=True)
