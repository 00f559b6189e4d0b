"""A class of visitors on a server on loopback, each acting about every 3 seconds.

Latency runs from the message sent to the end of the rerun; nothing is painted.
"""

import asyncio
import random
import statistics
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import urlparse

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

THINK_SECONDS = 3
PATIENCE_SECONDS = 300


@dataclass
class Load:
    latencies: list[float] = field(default_factory=list)  # in milliseconds
    uploads: list[float] = field(default_factory=list)  # from the start of each to its result, in seconds
    errors: list[str] = field(default_factory=list)

    def percentile(self, percent: int) -> float:
        return statistics.quantiles(self.latencies, n=100, method="inclusive")[percent - 1]


class Visitor:
    """One session, which speaks Streamlit's protocol as a browser does."""

    def __init__(self, socket: ClientConnection, url: str, result: Load) -> None:
        self.socket, self.address, self.result, self.request = socket, urlparse(url), result, BackMsg()
        self.state, self.session, self.elements = self.request.rerun_script, "", list[Element]()
        self.state.page_name, self.state.query_string = self.address.path.strip("/"), self.address.query

    async def run(self, *widgets: WidgetState) -> float:
        """Ask for one run of the page, and give its milliseconds."""
        start, self.elements = time.perf_counter(), []
        self.state.widget_states.ClearField("widgets")
        self.state.widget_states.widgets.extend(widgets)
        await self.socket.send(self.request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            self._take_in(reply)
            if reply.HasField("script_finished") and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN:
                return 1000 * (time.perf_counter() - start)

    def _take_in(self, reply: ForwardMsg) -> None:
        element = reply.delta.new_element
        if reply.HasField("new_session"):
            self.session = reply.new_session.initialize.session_id
        elif reply.HasField("navigation"):
            self.state.page_script_hash = reply.navigation.page_script_hash
        elif reply.HasField("page_info_changed"):
            self.state.query_string = reply.page_info_changed.query_string
        elif element.HasField("exception") or element.alert.format == Alert.ERROR:
            self.result.errors.append(element.exception.message or element.alert.body)
        elif element.HasField("slider") or element.HasField("file_uploader"):
            self.elements.append(element)

    async def move_slider(self, rng: random.Random) -> float:
        slider = next(element.slider for element in self.elements if element.HasField("slider"))
        widget = WidgetState(id=slider.id)
        if slider.options:
            widget.string_array_value.data[:] = [rng.choice(slider.options)]
        else:
            widget.double_array_value.data[:] = [rng.randint(int(slider.min), int(slider.max))]
        return await self.run(widget)

    async def upload(self, content: bytes) -> None:
        uploader = next(element.file_uploader for element in self.elements if element.file_uploader.id)
        widget, file = WidgetState(id=uploader.id), uuid.uuid4().hex
        widget.file_uploader_state_value.uploaded_file_info.add(name="own.csv", file_id=file)
        await asyncio.to_thread(self._put, file, content)
        await self.run(widget)

    def _put(self, file: str, content: bytes) -> None:
        with requests.Session() as web:
            web.trust_env, root = False, f"http://{self.address.netloc}/_stcore"
            token = str(web.get(f"{root}/health").cookies["_streamlit_xsrf"])
            url, files = f"{root}/upload_file/{self.session}/{file}", {"file": ("own.csv", content)}
            web.put(url, files=files, headers={"X-Xsrftoken": token}).raise_for_status()


def load(urls: Sequence[str], visitors: int = 100, seconds: float = 20, *, new_seeds: bool = False) -> Load:
    """Each moves the first slider of one of the pages. With `new_seeds`, each keeps returning with others."""
    result, end = Load(), time.perf_counter() + seconds

    async def visit(url: str, rng: random.Random, until: float) -> None:
        async with _arrive(url, result) as visitor:
            await _keep_acting(lambda: visitor.move_slider(rng), rng, until, result)

    async def attend(n: int) -> None:
        rng, url = random.Random(n), urls[n % len(urls)]
        await asyncio.sleep(rng.uniform(0, THINK_SECONDS))
        while new_seeds and time.perf_counter() < end - THINK_SECONDS:
            seeds = f"?seed={rng.randrange(10**6)}&gen={rng.randrange(10**6)}"
            await visit(url + seeds, rng, min(end, time.perf_counter() + rng.uniform(15, 45)))
        if not new_seeds:
            await visit(url, rng, end)

    return _gather(attend, visitors, seconds, result)


def tuning_class(server: str, tables: Sequence[bytes], arrival: float, seconds: float = 20) -> Load:
    """Over `arrival` seconds each uploads a table and has it tuned. Then all switch between two tabs."""
    result, all_tuned = Load(), asyncio.Barrier(len(tables))

    async def attend(n: int) -> None:
        rng = random.Random(n)
        await asyncio.sleep(arrival * n / len(tables))
        async with _arrive(f"{server}/your_data?data=upload&tab=predict", result) as visitor:
            start = time.perf_counter()
            await visitor.upload(tables[n])
            result.uploads.append(time.perf_counter() - start)
            await all_tuned.wait()

            def switch_tab() -> Awaitable[float]:
                tab = "predict" if "tab=table" in visitor.state.query_string else "table"
                visitor.state.query_string = f"data=upload&tab={tab}"
                return visitor.run()

            await asyncio.sleep(rng.uniform(0, THINK_SECONDS))
            await _keep_acting(switch_tab, rng, time.perf_counter() + seconds, result)

    return _gather(attend, len(tables), arrival + seconds, result)


@asynccontextmanager
async def _arrive(url: str, result: Load) -> AsyncIterator[Visitor]:
    address = urlparse(url)
    assert address.hostname == "127.0.0.1", "loopback only"
    async with connect(
        f"ws://{address.netloc}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        origin=Origin(f"http://{address.netloc}"),
        open_timeout=PATIENCE_SECONDS,
        ping_interval=None,
        max_size=None,
        proxy=None,
    ) as socket:
        visitor = Visitor(socket, url, result)
        await visitor.run()
        yield visitor


async def _keep_acting(
    act: Callable[[], Awaitable[float]], rng: random.Random, end: float, result: Load
) -> None:
    while (pause := THINK_SECONDS * rng.uniform(0.5, 1.5)) < end - time.perf_counter():
        await asyncio.sleep(pause)
        result.latencies.append(await act())


def _gather(attend: Callable[[int], Awaitable[None]], visitors: int, seconds: float, result: Load) -> Load:
    async def everyone() -> list[BaseException | None]:
        runs = (asyncio.wait_for(attend(n), seconds + PATIENCE_SECONDS) for n in range(visitors))
        return await asyncio.gather(*runs, return_exceptions=True)

    failures = [repr(outcome) for outcome in asyncio.run(everyone()) if outcome]
    result.errors += failures
    return result
