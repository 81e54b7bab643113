"""The `file:` destination: OTLP/JSON, one request a line."""

import json
import mmap
import os
from pathlib import Path

from spansieve_exporters.exporter import Exporter, RetryLater
from spansieve_model import otlp_json
from spansieve_model.signals import Signal


class FileExporter(Exporter):
    def __init__(self, path: Path) -> None:
        self._path = path

    def export(self, signal: Signal, body: bytes) -> int:
        try:
            self._append(otlp_json.to_line(signal.parse(body)).encode())
        except OSError as error:
            raise RetryLater(f"cannot write: {error.strerror}") from None
        return 0

    def _append(self, line: bytes) -> None:
        # The file is opened for each batch, so that it can be rotated.
        with open(self._path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            is_regular = self._path.is_file()
            if is_regular:
                self._drop_torn_line()
            file.write(line)
            file.flush()
            if is_regular:
                os.fsync(file.fileno())

    def _drop_torn_line(self) -> None:
        """A crash or a full disk can leave half a line. Its batch is still in the queue, and is written again."""
        with self._path.open("r+b") as file:
            size = file.seek(0, os.SEEK_END)
            if not size or os.pread(file.fileno(), 1, size - 1) == b"\n":
                return
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as view:
                start = view.rfind(b"\n") + 1
                last_line = view[start:]
            if _is_our_torn_line(last_line):
                file.truncate(start)
            else:
                file.write(b"\n")


def _is_our_torn_line(line: bytes) -> bool:
    try:
        json.loads(line)
    except ValueError:
        return b'{"resource'.startswith(line[:10])
    return False
