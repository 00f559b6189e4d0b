"""The two things that lean most on the browser, tried in Firefox through WebDriver BiDi."""

import itertools
import json
import shutil
import subprocess
import time
from urllib.parse import parse_qsl, urlparse

import pytest

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.tab, viewport={"width": 1366, "height": 768})

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def wait_for(self, expression):
        """Its value, once that is true and has stopped changing."""
        script = {"expression": f"JSON.stringify({expression})", "target": {"context": self.tab}}
        before = None
        for _ in range(240):
            value = self.ask("script.evaluate", awaitPromise=False, **script).get("result", {}).get("value")
            if value and value == before and json.loads(value):
                return json.loads(value)
            before = value
            time.sleep(0.5)
        pytest.fail(f"Never true: {expression}")

    def drag(self, element, *shares):
        box = self.wait_for(f"{element}.getBoundingClientRect()")
        first, *rest = (
            {
                "type": "pointerMove",
                "x": int(box["x"] + x * box["width"]),
                "y": int(box["y"] + y * box["height"]),
            }
            for x, y in shares
        )
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.ask("input.performActions", context=self.tab, actions=[mouse])


@pytest.fixture
def firefox(tmp_path):
    client = pytest.importorskip("websockets.sync.client", reason="websockets is not installed: make dev")
    if not FIREFOX:
        pytest.skip("Firefox is not on the PATH")
    command = [FIREFOX, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with client.connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_the_query_is_dragged_and_a_digit_is_drawn(server, firefox):
    firefox.open(f"{server}/knn")
    firefox.drag("document.querySelector('.st-key-plane .marks')", (0.3, 0.7), (0.5, 0.5), (0.8, 0.2))
    query = dict(
        parse_qsl(urlparse(firefox.wait_for("location.search.includes('qx') && location.href")).query)
    )
    assert float(query["qx"]) > 6.5 and float(query["qy"]) > 3.5
    assert firefox.wait_for(f"document.body.innerText.includes('({query['qx']}, {query['qy']})')")

    firefox.open(f"{server}/digits")
    pad = "[...document.querySelectorAll('.st-key-pad *')].find(each => each.shadowRoot).shadowRoot"
    firefox.drag(f"{pad}.querySelector('canvas')", (0.35, 0.15), (0.25, 0.55), (0.75, 0.55))
    firefox.drag(f"{pad}.querySelector('canvas')", (0.62, 0.2), (0.58, 0.9))
    assert firefox.wait_for("document.body.innerText.includes('It reads 4.')")
