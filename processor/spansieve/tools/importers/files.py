"""Traces and logs as people save them: text or binary protobuf, gzipped or not, from a file or standard input."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, cast

from google.protobuf.message import DecodeError

from spansieve.config.errors import Failure, UsageError
from spansieve.config.sidecar import MIB
from spansieve.tools.importers import console
from spansieve.tools.importers.entries import gathered
from spansieve.tools.importers.loose_json import requests_in
from spansieve_model.otlp_json import InvalidOtlp
from spansieve_model.repair import parse_and_repair
from spansieve_model.signals import SIGNALS, TRACES, Request, Signal

MAX_FILE_BYTES = 1024 * MIB  # of a line of JSON Lines, or of a whole file in any other layout
_LONGEST_GAP = 4096
# What may stand between requests: files joined with `cat` keep their byte order marks.
_GAP = re.compile(r"[\s\ufeff\x1a\x1e]*")
_GAP_IN_ARRAY = re.compile(r"[\s,]*")
_OTLP_START = re.compile(r'[\s\[]*+\{\s*+"resource(?:Spans|Logs|Metrics)"')
_FORMATS = (
    "spansieve reads OTLP as JSON or protobuf, Jaeger's JSON, and Python's and Node's console exporter output. "
    "To get such a file, send the app's traces to `spansieve serve --export file:PATH`"
)

Requests = Iterator[tuple[Signal, Request]]


def read_requests(path: Path | str) -> Requests:
    """`-` is standard input. A bad file raises Failure with the file's name, the line and the cause."""
    name = name_of(path)
    try:
        with _unpacked(path) as file:
            lines, data = yield from _from_lines(file)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Failure(f"{name}: the gzip data is damaged or cut short") from None
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise Failure(f"{name} holds over {MAX_FILE_BYTES // MIB} MB; split it, or save it with one request per line")
    # Protobuf is tried first. It starts with a line feed and a length, and that length may be the byte for "{".
    if not lines and (binary := _from_protobuf(data)):
        yield from binary
        return
    try:
        text = data.decode("utf-8" if lines else json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = lines + data.count(b"\n", 0, error.start) + 1
        raise Failure(f"{name}, line {line}: neither UTF-8 text nor whole OTLP protobuf; {_FORMATS}") from None
    del data
    text = "\n" * lines + text  # so that an error gives its line number in the file
    yield from _from_json(text, name, lines)


def name_of(path: Path | str) -> str:
    return "standard input" if str(path) == "-" else str(path)


def open_input(path: Path | str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb")


@contextmanager
def _unpacked(path: Path | str) -> Iterator[io.BufferedIOBase]:
    with open_input(path) as file:
        buffered = io.BufferedReader(cast("io.RawIOBase", file))
        try:
            yield gzip.GzipFile(fileobj=buffered) if buffered.peek(2).startswith(b"\x1f\x8b") else buffered
        finally:
            buffered.detach()  # or it would close standard input


def _from_lines(file: io.BufferedIOBase) -> Generator[tuple[Signal, Request], None, tuple[int, bytes]]:
    """Stream requests while each line is one. Return the number of lines read, and the rest of the file."""
    lines, rest = 0, b""
    while len(rest) < _LONGEST_GAP and (line := file.readline(MAX_FILE_BYTES + 1)):
        rest += line
        if line.isspace():
            continue
        try:
            found = requests_in(json.loads(line.decode("utf-8-sig"))) if len(line) <= MAX_FILE_BYTES else None
        except (ValueError, RecursionError):
            found = None
        if found is None:
            break
        lines, rest = lines + rest.count(b"\n"), b""
        yield from found
    return lines, rest + file.read(max(0, MAX_FILE_BYTES + 1 - len(rest)))


def _from_json(text: str, name: str, read_to: int) -> Requests:
    decoder, at, in_array = json.JSONDecoder(), 0, False
    while (at := _skip(_GAP_IN_ARRAY if in_array else _GAP, text, at)) < len(text) or in_array:
        # An array is read one request at a time, so that an error inside it has a line number too.
        if text.startswith("]" if in_array else "[", at):
            at, in_array = at + 1, not in_array
            continue
        try:
            document, end = decoder.raw_decode(text, at)
            found = requests_in(document)
        except json.JSONDecodeError as error:
            cause = "the JSON is cut short" if _skip(_GAP, text, error.pos) == len(text) else f"not JSON ({error.msg})"
            fault = f"line {error.lineno}, column {error.colno}: {cause}"
        except (ValueError, RecursionError) as error:
            cause = str(error) if isinstance(error, InvalidOtlp) else "it is nested too deeply or has a huge number"
            line = text.count("\n", 0, at) + 1
            fault = f"line {line}: cannot read the request that starts here: {cause}"
        else:
            yield from found
            at = read_to = end
            continue
        if not console.is_console(text, read_to):
            is_otlp = read_to or _OTLP_START.match(text)
            raise Failure(f"{name}, {fault}" if is_otlp else f"{name}, {fault}; {_FORMATS}")
        yield from gathered(console.entries_in(text, read_to, name))
        return


def _skip(gap: re.Pattern[str], text: str, at: int) -> int:
    match = gap.match(text, at)
    return match.end() if match else at


def _from_protobuf(data: bytes) -> list[tuple[Signal, Request]]:
    """One request, or several with a length before each, as the Collector's file exporter writes them."""
    frames, at = [], 0
    while data[at : at + 1] < b"\x05" and data[at + 4 : at + 5] == b"\n":
        end = at + 4 + int.from_bytes(data[at : at + 4])
        frames.append(data[at + 4 : end])
        at = end
    readings = [_best_reading(frame) for frame in (frames if at == len(data) else [data])]
    found = [reading for reading in readings if reading]
    return found if len(found) == len(readings) else []


def _best_reading(body: bytes) -> tuple[Signal, Request] | None:
    """Protobuf does not name its signal, so choose the signal whose schema recognises the most bytes."""
    if not body.startswith(b"\n"):
        return None
    readings, is_all_known = [], False
    for signal in SIGNALS.values():
        with suppress(DecodeError):
            if signal.count(request := signal.parse(body)):
                is_all_known |= _drop_unknown(request) == 0
                readings.append((signal, request))
    # Repair is tried last, because it can turn one signal's ids into valid names of another signal.
    for signal in () if is_all_known else SIGNALS.values():
        with suppress(DecodeError):
            request = parse_and_repair(signal, body)
            if signal.count(request) and _drop_unknown(request) == 0 and _is_plausible(signal, request):
                return signal, request
    return max(readings, key=lambda reading: (reading[1].ByteSize(), _is_plausible(*reading)), default=None)


def _drop_unknown(request: Request) -> int:
    """Remove unknown fields, and return the number of bytes removed."""
    size = request.ByteSize()
    request.DiscardUnknownFields()
    return size - request.ByteSize()


def _is_plausible(signal: Signal, request: Request) -> bool:
    return signal is not TRACES or len(next(TRACES.items(request)).trace_id) == 16
