"""Who holds which uploads, and one budget for the memory that they all take."""

import os
import threading
from collections.abc import Iterable

from algos import InputError
from data.limits import MB
from ui.results.files import File

GROWTH = 6  # A table that has been read takes about this many times its file's size.

_held: dict[tuple[str, str], File] = {}  # by session and kind of upload
_lock = threading.RLock()


def megabytes() -> int:
    return int(os.environ.get("NEARMEANS_UPLOADS_MB", 1000))


def check_room(session: str, kind: str, file: File) -> None:
    """Refuse a file that does not fit beside the others. The one that it would replace does not count."""
    with _lock:
        others = {other for holder, other in _held.items() if holder != (session, kind)}
    used = sum(other.size for other in others)
    needed, budget = max(file.size, GROWTH * len(file.content)), megabytes() * MB
    if file not in others and used + needed > budget:
        in_use = f", and {used / MB:,.1f} MB of that is in use" if needed <= budget else ""
        raise InputError(
            f"Once read, this file needs about {needed / MB:,.1f} MB. The server keeps {megabytes():,} MB "
            f"for all uploads{in_use}. Try a smaller one{', or try again later' if in_use else ''}."
        )


def hold(session: str, kind: str, file: File | None) -> None:
    with _lock:
        before = _held.pop((session, kind), None)
        if file:
            _held[session, kind] = file
        if before and before not in _held.values():
            before.forget_results()


def is_holding(session: str) -> bool:
    with _lock:
        return any(holder == session for holder, _ in _held)


def keep_for(sessions: Iterable[str], present: Iterable[str]) -> None:
    """Free the uploads of all but `sessions`. For those not `present`, the files' bytes are enough."""
    sessions, present = set(sessions), set(present)
    with _lock:
        in_use = {file for (session, _), file in _held.items() if session in present}
        for file in set(_held.values()) - in_use:
            file.forget_results()
        for holder in [holder for holder in _held if holder[0] not in sessions]:
            del _held[holder]
