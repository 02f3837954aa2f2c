"""uvicorn's HTTP connection, made to drop a client that stalls or trickles."""

import asyncio
import time
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from sieved import limits

_DISCARDED_BYTES_PER_SECOND = 64 * limits.MIB
_LONGEST_PAUSE_SECONDS = 2


class _Discarding:
    """The rest of a refused body must be read, as its client may not look at the reply before.
    In a flood that would take all of the loop's time, so it is paced, unless there is only one."""

    def __init__(self) -> None:
        self._latest, self._free_at = 0, 0.0

    def pause_after(self, connection: object, size: int) -> float | None:
        """None if too many wait already, each with megabytes in the kernel."""
        if self._free_at - (now := time.monotonic()) > _LONGEST_PAUSE_SECONDS:
            return None
        if self._latest != id(connection) or self._free_at > now:
            self._free_at = max(self._free_at, now) + size / _DISCARDED_BYTES_PER_SECOND
        self._latest = id(connection)
        return self._free_at - now


_discarding = _Discarding()


class Connection(HttpToolsProtocol):
    """It looks at the client now and then, so a request pays for no timer."""

    _received = 0  # since the last look
    _header_bytes = 0
    _unsent = 0  # at the last look, as is the next
    _awaited: tuple[str, Any] | None = None
    _running: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._look()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_look.cancel()
        if self._running:  # uvicorn tells only the last of pipelined requests
            self._running.disconnected = not self._running.response_complete
            self._running.message_event.set()
        self.pipeline.clear()
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > limits.HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The headers are larger than {limits.HEADER_BYTES} bytes.")
        if len(self.pipeline) > limits.PIPELINED_REQUESTS:  # uvicorn reads on at each reply
            self.transport.abort()

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes, request = 0, self.cycle
        # uvicorn adds each chunk to a buffer and then copies that. On empty bytes neither copies.
        if not request.body or request.response_complete:
            request.body = b""  # type: ignore[assignment]
        elif isinstance(request.body, bytes):
            request.body = bytearray(request.body)
        super().on_body(body)
        if request.response_complete:
            self._discard(len(body))

    def _discard(self, size: int) -> None:
        if (pause := _discarding.pause_after(self, size)) is None:
            self.transport.close()
        elif pause > 0:
            self.flow.pause_reading()
            self.loop.call_later(pause, self.flow.resume_reading)

    def _look(self) -> None:
        unsent, awaited = self.transport.get_write_buffer_size(), self._waiting_for()
        moved = self._unsent - unsent if unsent else self._received
        if awaited and awaited == self._awaited and moved < limits.STALL_BYTES:
            self.transport.abort()
        self._received, self._unsent, self._awaited = 0, unsent, awaited
        self._next_look = self.loop.call_later(limits.STALL_SECONDS, self._look)

    def _waiting_for(self) -> tuple[str, Any] | None:
        """What the client owes, and for which request. None if the next move is the server's."""
        request = self.cycle
        if self.transport.get_write_buffer_size():
            return "reading", request
        if self.flow.read_paused:
            return None
        if request is None or request.response_complete:
            return None if self.timeout_keep_alive_task else ("headers", request)
        is_asked_for = request.more_body and not request.waiting_for_100_continue
        return ("body", request) if is_asked_for else None
