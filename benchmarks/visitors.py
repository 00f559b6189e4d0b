"""A class of visitors on a server on loopback, each moving a page's first slider about every 3 seconds.

Latency runs from the message sent to the end of the rerun; nothing is painted.
"""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlparse

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

THINK_SECONDS = 3


@dataclass
class Load:
    latencies: list[float] = field(default_factory=list)  # in milliseconds
    errors: list[str] = field(default_factory=list)

    def percentile(self, percent: int) -> float:
        return statistics.quantiles(self.latencies, n=100)[percent - 1]


def load(urls: Sequence[str], visitors: int = 100, seconds: float = 20, *, new_seeds: bool = False) -> Load:
    """Spread the visitors over the pages. With `new_seeds`, each visitor keeps coming back with others."""
    assert all(urlparse(url).hostname == "127.0.0.1" for url in urls), "loopback only"
    result, end = Load(), time.perf_counter() + seconds

    async def attend(n: int) -> None:
        rng, url = random.Random(n), urls[n % len(urls)]
        await asyncio.sleep(rng.uniform(0, THINK_SECONDS))
        while new_seeds and time.perf_counter() < end - THINK_SECONDS:
            seeds = f"?seed={rng.randrange(10**6)}&gen={rng.randrange(10**6)}"
            await _visit(url + seeds, rng, min(end, time.perf_counter() + rng.uniform(15, 45)), result)
        if not new_seeds:
            await _visit(url, rng, end, result)

    async def everyone() -> None:
        runs = (asyncio.wait_for(attend(n), seconds + 60) for n in range(visitors))
        result.errors += [
            repr(outcome) for outcome in await asyncio.gather(*runs, return_exceptions=True) if outcome
        ]

    asyncio.run(everyone())
    return result


async def _visit(url: str, rng: random.Random, end: float, result: Load) -> None:
    address = urlparse(url)
    async with connect(
        f"ws://{address.netloc}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        origin=Origin(f"http://{address.netloc}"),
        max_size=None,
        proxy=None,
    ) as socket:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = (
            address.path.strip("/"),
            address.query,
        )
        slider = (await _rerun(socket, request, result))[0]
        widget = request.rerun_script.widget_states.widgets.add(id=slider.id)
        while (pause := THINK_SECONDS * rng.uniform(0.5, 1.5)) < end - time.perf_counter():
            await asyncio.sleep(pause)
            if slider.options:
                widget.string_array_value.data[:] = [rng.choice(slider.options)]
            else:
                widget.double_array_value.data[:] = [rng.randint(int(slider.min), int(slider.max))]
            start = time.perf_counter()
            await _rerun(socket, request, result)
            result.latencies.append(1000 * (time.perf_counter() - start))


async def _rerun(socket: ClientConnection, request: BackMsg, result: Load) -> list[Slider]:
    """Ask for one run of the page, and give its sliders."""
    await socket.send(request.SerializeToString())
    sliders = []
    while True:
        reply = ForwardMsg.FromString(await socket.recv(decode=False))
        element = reply.delta.new_element
        if reply.HasField("navigation"):
            request.rerun_script.page_script_hash = reply.navigation.page_script_hash
        elif reply.HasField("page_info_changed"):
            request.rerun_script.query_string = reply.page_info_changed.query_string
        elif element.HasField("slider"):
            sliders.append(element.slider)
        elif element.HasField("exception"):
            result.errors.append(element.exception.message)
        elif (
            reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        ):
            return sliders
