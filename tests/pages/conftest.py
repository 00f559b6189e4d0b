import html
import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

import altair as alt
import pytest
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.testing.v1 import AppTest

APP = str(Path(__file__).parents[2] / "app.py")


@cache
def check_spec(text):
    """Every chart that any test meets must be valid Vega-Lite."""
    spec = json.loads(text)
    if "layer" in spec:
        alt.LayerChart.validate(spec)
    else:
        alt.Root.validate({"data": None} | spec)  # Streamlit sends rows apart.


class Visitor:
    """One session of the app, without a browser."""

    def __init__(self, address=""):
        self.app = AppTest.from_file(APP, default_timeout=120)
        self.go(address)

    def go(self, address):
        page, _, query = address.partition("?")
        if page:
            self.app.switch_page(f"pages/{page}.py")
        self.app.query_params.clear()
        self.app.query_params.update(dict(parse_qsl(query, keep_blank_values=True)))
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        for chart in self.app.get("vega_lite_chart"):
            check_spec(chart.proto.spec)
        return self

    def set(self, kind, key, value):
        self.widget(kind, key).set_value(value)
        return self.run()

    def widget(self, kind, key):
        """Some keys end in a digest."""
        return next(each for each in getattr(self.app, kind) if f"{each.key} ".startswith(f"{key} "))

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def upload(self, kind, name, content):
        return self.set("file_uploader", f"upload {kind}", (name, content, "application/octet-stream"))

    @property
    def link(self):
        return dict(self.app.session_state["link"])

    @property
    def errors(self):
        return " ".join(_plain(error.value) for error in self.app.error)

    @property
    def text(self):
        """All the words on the page, as a reader sees them."""
        app = self.app
        words = [_plain(element.value) for element in (*app.markdown, *app.caption, *app.info, *app.warning)]
        words += [_plain(f"{metric.label} {metric.value}") for metric in app.metric]
        markup = [
            each.proto.body for each in app.get("html") if not re.match("<style|<script", each.proto.body)
        ]
        words += [html.unescape(re.sub(r"<[^>]*>", " ", each)) for each in markup]
        return " ".join(" ".join(words).split())

    @property
    def n_pictures(self):
        return len(self.app.get("vega_lite_chart")) + len(self.app.image)


def _plain(markdown):
    return re.sub(r"\\(.)|\*\*|\u2060", r"\1", markdown)


@pytest.fixture
def visit():
    return Visitor


@pytest.fixture
def downloads(monkeypatch):
    """The contents of each download button on the last page, by file name."""
    found, original = {}, DeltaGenerator.download_button

    def record(self, label, data, file_name, *args, **options):
        found[file_name] = data if callable(data) else lambda: data
        return original(self, label, data, file_name, *args, **options)

    monkeypatch.setattr(DeltaGenerator, "download_button", record)
    monkeypatch.setattr(
        "streamlit.download_button", lambda *args, **options: record(st._main, *args, **options)
    )
    return found
