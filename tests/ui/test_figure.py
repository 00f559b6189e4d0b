from xml.etree import ElementTree

import numpy as np

from ui.charts.curves import MAIN, curves, series
from ui.charts.figure import Entry, svg


def test_users_text_stays_text_and_a_gap_does_no_harm():
    texts = ["<script>a & b</script>", "constructor", "größe\\", "日本語", "datum.x"]
    spec = curves(texts[:2], lines=series([1, 2], ([3, 4], MAIN)), rings={"x": [1, 2], "y": [3, np.nan]})
    picture = ElementTree.fromstring(svg(spec, texts[2], [Entry(texts[3], MAIN)], texts[4:]))
    assert set(texts) <= set(picture.itertext())
