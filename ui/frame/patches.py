"""Where Streamlit's server is mended. These lean on its insides, so its version is bound."""

import asyncio
import hashlib
import time

from starlette.formparsers import MultiPartParser
from streamlit.logger import get_logger
from streamlit.proto.BackMsg_pb2 import BackendOperationRequest
from streamlit.proto.ForwardMsg_pb2 import BackendOperationResponse
from streamlit.runtime import get_instance, media_file_manager, memory_media_file_storage
from streamlit.runtime.backend_operation_handler import DeferredFileHandler
from streamlit.runtime.media_file_storage import MediaFileKind, MediaFileStorageError

from algos import InputError
from data.limits import MAX_FILE_MB, MB

SECONDS_TO_FETCH = 60


class _PatientFile(media_file_manager.MediaFileMetadata):
    """Streamlit deletes a download after any two runs of any visitors, before a slow browser has it."""

    def __init__(self, kind: MediaFileKind = MediaFileKind.MEDIA) -> None:
        super().__init__(kind)
        self._due = time.monotonic() + SECONDS_TO_FETCH

    @property
    def is_marked_for_delete(self) -> bool:
        return super().is_marked_for_delete and time.monotonic() > self._due


async def _write_download(
    self: DeferredFileHandler, request: BackendOperationRequest, session_id: str
) -> BackendOperationResponse:
    """Streamlit says only that it failed to generate a file. This puts the reason under the button."""
    reply, files = BackendOperationResponse(request_id=request.request_id), get_instance().media_file_mgr
    try:
        reply.deferred_file.url = await asyncio.to_thread(
            files.execute_deferred, request.deferred_file.file_id
        )
    except MediaFileStorageError as error:
        reply.error_msg = _reason(error.__cause__)
    return reply


def _reason(cause: BaseException | None) -> str:
    if cause is None:
        return "The page was still changing. Please press again."
    if isinstance(cause, InputError):
        return str(cause)
    get_logger(__name__).error("A download failed", exc_info=cause)
    return "The file could not be written."


def _file_id(data: bytes, mimetype: str, filename: str | None = None) -> str:
    """Streamlit hashes only a sample of a large download, and would hand one visitor another's."""
    sha = hashlib.sha256(repr((mimetype, filename)).encode())
    sha.update(data)
    return sha.hexdigest()


def apply() -> None:
    memory_media_file_storage._calculate_file_id = _file_id
    media_file_manager.MediaFileMetadata = _PatientFile  # type: ignore[misc]
    DeferredFileHandler.handle = _write_download  # type: ignore[method-assign]
    # Left alone, the web server parks any upload above 1 MB in a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_FILE_MB * MB
