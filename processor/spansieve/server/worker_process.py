"""One worker process, as the main process sees it."""

import os
import select
import socket
import struct
import subprocess
import sys
from multiprocessing import Pipe

from spansieve.config.counters import Counts
from spansieve.config.errors import Failure
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.server.refusals import Refusal
from spansieve.server.request import RawRequest
from spansieve_exporters.spool.batch import Batch

START_SECONDS = 300
_LONGEST_WAIT = 2_000_000  # The longest timeout that `poll` accepts, in seconds.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
Result = tuple[list[Batch], Counts]


class WorkerLost(Exception):
    """The worker died or hung. `part` is the part of the request that it last reported, if any."""

    def __init__(self, part: int | None) -> None:
        self.part = part


class WorkerProcess:
    def __init__(self, settings: Settings) -> None:
        self._timeout = min(settings.limits.worker_seconds, _LONGEST_WAIT)
        self._link, theirs = Pipe()
        self._readable = select.poll()
        self._readable.register(self._link, select.POLLIN)
        with theirs:
            command = [sys.executable, "-P", "-m", "spansieve.server.worker", str(theirs.fileno())]
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()], env=os.environ | _ONE_THREAD
            )

    def load(self, settings: Settings, key: Key) -> None:
        """Send the settings. A worker that cannot load them keeps its old settings, or exits if it has none."""
        try:
            self._link.send((settings, key))
            if not self._link.poll(START_SECONDS):
                raise TimeoutError
            failure = self._link.recv()
        except (EOFError, OSError):
            self.end()
            raise Failure("a worker ended or hung while it loaded its models; is there enough memory?") from None
        # Sending needs a timeout too, because it blocks when a worker has stopped reading.
        with socket.fromfd(self._link.fileno(), socket.AF_UNIX, socket.SOCK_STREAM) as same:
            limit = struct.pack("ll", *divmod(max(1, int(self._timeout * 1e6)), 10**6))
            same.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, limit)
        if failure:
            raise failure

    def run(self, request: RawRequest) -> Result:
        part = None
        try:
            self._link.send(request)
            while self._readable.poll(self._timeout * 1000):
                reply = self._link.recv()
                if isinstance(reply, Refusal):
                    raise reply
                if isinstance(reply, tuple):
                    return reply
                part = reply
        except (EOFError, OSError):
            pass
        raise WorkerLost(part)

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self._link.close()
