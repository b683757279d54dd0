"""The processes that do the work. cmd/internal/worker is the other end, and describes the messages."""

from __future__ import annotations

import atexit
import contextlib
import io
import os
import select
import struct
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from saddle_command import PROGRAM

from ._errors import WorkerError

CALL, READ, MATRIX, DESCRIBE, DESCRIBE_STACK, REPLY, RECORD, REFUSAL = range(8)

_HEAD = struct.Struct("=4q")
PIPE_BYTES = 1 << 16  # a larger body goes through shared memory
_KEPT_BYTES = 1 << 25  # so much shared memory stays for the next call, since fresh pages cost more than the copy
_PIECE_BYTES = 1 << 20
_MOMENT, _LONGEST_REST = 250e-6, 255  # in seconds, and in answers


class Elements(NamedTuple):
    """An array that is to be sent in C order as that type, with no copy of the whole."""

    array: NDArray[Any]
    dtype: np.dtype[Any]


Part = bytes | Elements


def size_of(part: Part) -> int:
    return len(part) if isinstance(part, bytes) else part.array.size * part.dtype.itemsize


def _pieces(part: Part) -> Iterator[memoryview]:
    if isinstance(part, bytes):
        yield memoryview(part)
    elif part.array.size:
        a, line = part.array, size_of(part) // len(part.array)
        step = max(1, _PIECE_BYTES // line)
        for top in range(0, len(a), step):
            yield np.ascontiguousarray(a[top : top + step], part.dtype).data.cast("B")


def _write(fd: int, data: bytes | memoryview) -> None:
    while (written := os.write(fd, data)) < len(data):
        data = memoryview(data)[written:]


def _shared_file() -> int | None:
    """Return a file with no name, which the system frees when both processes are gone."""
    if sys.platform == "win32":
        return None
    import fcntl

    with contextlib.ExitStack() as opened:
        try:
            fd = getattr(os, "memfd_create")("saddle")  # noqa: B009
            opened.callback(os.close, fd)
        except (AttributeError, OSError):
            import tempfile

            fd = opened.enter_context(tempfile.TemporaryFile()).fileno()
        return fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, 3)  # not in the place of a standard stream that is closed


class Process:
    """One run of `saddle worker`."""

    def __init__(self) -> None:
        self.forgotten: list[int] = []  # the solvers that it may drop
        self._shared = _shared_file()
        command = [PROGRAM, "worker", f"--parent={os.getpid()}"]
        apart: dict[str, Any]  # from the terminal's Ctrl-C
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        else:
            apart = {"start_new_session": True, "pass_fds": [self._shared]}
            command.append(f"--shared={self._shared}")
        try:
            self.popen = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, **apart)
        except OSError as error:
            self._close_shared()
            raise WorkerError(f"saddle's worker could not start: {error}") from error
        assert self.popen.stdin and isinstance(self.popen.stdout, io.FileIO)
        self._pipes = self.popen.stdin, self.popen.stdout
        self._to, self._from = self.popen.stdin.fileno(), self.popen.stdout.fileno()
        if sys.platform != "win32":
            self._poll, self._rest, self._resting = select.poll(), 0, 0
            self._poll.register(self._from, select.POLLIN)

    def exchange(self, kind: int, text: bytes, body: bytes | Sequence[Part]) -> tuple[int, bytearray, bytes]:
        """Send a message, and return the kind, the body and the text of its answer."""
        if isinstance(body, bytes):
            _write(self._to, _HEAD.pack(kind, len(body), len(text), 0) + body + text)
            return self._receive()
        size = sum(map(size_of, body))
        shared = self._shared if size > PIPE_BYTES else None
        head = _HEAD.pack(kind, size, len(text), shared is not None)
        if shared is None:
            _write(self._to, head)
        for part in body:
            for piece in _pieces(part):
                _write(self._to if shared is None else shared, piece)
        _write(self._to, text if shared is None else head + text)
        answer = self._receive()
        if shared is not None:
            os.lseek(shared, 0, os.SEEK_SET)
            if size > _KEPT_BYTES:
                os.ftruncate(shared, 0)
        return answer

    def _receive(self) -> tuple[int, bytearray, bytes]:
        self._watch()
        data = os.read(self._from, PIPE_BYTES)
        if len(data) < _HEAD.size:
            data = bytes(self._complete(data, _HEAD.size))
        kind, body, text, _ = _HEAD.unpack_from(data)
        numbers = self._complete(data[_HEAD.size : _HEAD.size + body], body)
        return kind, numbers, bytes(self._complete(data[_HEAD.size + body :], text))

    def _complete(self, start: bytes, size: int) -> bytearray:
        """Read the rest of something of that size."""
        if (done := len(start)) == size:
            return bytearray(start)
        whole = bytearray(size)
        whole[:done] = start
        while done < size:
            if not (read := self._pipes[1].readinto(memoryview(whole)[done:])):
                raise BrokenPipeError
            done += read
        return whole

    if sys.platform == "win32":

        def _watch(self) -> None:
            """Poll, since Ctrl-C does not interrupt the reading of a pipe here."""
            import _winapi
            import msvcrt

            began = time.perf_counter()
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(self._from))[0]:
                waited = time.perf_counter() - began
                time.sleep(0 if waited < 0.01 else min(waited / 50, 0.05))

    else:

        def _watch(self) -> None:
            """Watch for a moment before sleeping in a read, as the worker's eagerPipe does."""
            if self._resting:
                self._resting -= 1
                return
            end = time.perf_counter() + _MOMENT
            while not self._poll.poll(0):
                if time.perf_counter() > end:
                    self._rest = min(2 * self._rest + 1, _LONGEST_REST)
                    self._resting = self._rest // 2
                    return
            self._rest //= 2

    def end(self) -> None:
        self.popen.terminate()  # which lets it remove a half-written plot
        try:
            self.popen.wait(0.25)
        except subprocess.TimeoutExpired:
            self.popen.kill()
            self.popen.wait()

    def close(self) -> None:
        for pipe in self._pipes:
            pipe.close()
        self._close_shared()

    def _close_shared(self) -> None:
        if self._shared is not None:
            os.close(self._shared)
            self._shared = None


class Worker:
    """A process that is started on first use and replaced when it is gone. Hold the lock while using it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.process: Process | None = None
        self.users: weakref.WeakSet[_Seat] = weakref.WeakSet()
        self._busy = False

    def ready(self) -> Process:
        if self._busy:
            raise RuntimeError("saddle was called from within one of its own calls, as by a signal handler")
        if self.process and self.process.popen.poll() is not None:
            self._discard()
        if not self.process:
            with _starting:
                self.process = Process()
        return self.process

    def ask(self, process: Process, kind: int, text: bytes, body: bytes | Sequence[Part]) -> tuple[bytearray, bytes]:
        """Return the body and the text of the answer. Whatever interrupts the exchange, such as Ctrl-C, ends the process."""
        try:
            self._busy = True
            kind, numbers, text = process.exchange(kind, text, body)
        except BaseException as error:
            self._discard()
            if isinstance(error, BrokenPipeError):
                raise WorkerError(f"saddle's worker died, with exit status {process.popen.returncode}") from None
            raise
        finally:
            self._busy = False
        if kind == REFUSAL:
            raise ValueError(text.decode())
        return numbers, text

    def _discard(self) -> None:
        with _starting:
            process, self.process = self.process, None
            if process:
                process.close()
        if process:
            process.end()


class _Seat:
    """A thread's claim on a worker, which ends with the thread."""

    def __init__(self) -> None:
        with _starting:
            self.worker = min(_workers, key=lambda worker: len(worker.users))
            self.worker.users.add(self)


# Each thread has a worker of its own, so that calls run side by side, until there are this many.
_workers = [Worker() for _ in range(max(8, 2 * (os.cpu_count() or 1)))]
_local = threading.local()
_starting = threading.RLock()  # keeps a fork from copying pipes that no worker lists


def current() -> Worker:
    """Return the worker of this thread."""
    try:
        seat: _Seat = _local.seat
    except AttributeError:
        seat = _local.seat = _Seat()
    return seat.worker


def ask(kind: int, text: bytes, body: bytes | Sequence[Part]) -> tuple[bytearray, bytes]:
    worker = current()
    with worker.lock:
        return worker.ask(worker.ready(), kind, text, body)


@atexit.register
def _end_all() -> None:
    for worker in _workers:
        if worker.lock.acquire(blocking=False):  # a daemon thread's worker ends with its parent
            worker._discard()
            worker.lock.release()


def _leave_to_parent() -> None:
    for worker in _workers:
        if process := worker.process:
            process.close()
            process.popen.returncode = 0  # it is not this process's to wait for
        worker.process, worker.lock, worker._busy = None, threading.RLock(), False
    _starting.release()


if sys.platform != "win32":
    # The lock belongs to the thread that forks, which goes on in the child.
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_leave_to_parent)
