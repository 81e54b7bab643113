"""Writes a uniform sample of distinct texts with their findings, for a person to correct and `measure` to read."""

import hashlib
import heapq
import json
import os
from collections.abc import Iterator
from pathlib import Path

from spansieve.config.errors import UsageError
from spansieve.tools.scan.trial import FAILED, MaskingTrial
from spansieve_model import walk
from spansieve_model.json_values import open_json
from spansieve_model.signals import METRICS, TRACES, Request, Signal
from spansieve_model.values import read

_LONGEST = 10_000  # characters: nobody would check a longer text by hand
_SAID = ("messages", "message", "choices", "contents", "parts", "content", "text")
_RECORDS = ("arguments", "response", "result")


class TextSample:
    """Texts are chosen by their hash, not by their findings: a sample of texts with findings would hide misses."""

    def __init__(self, path: Path, size: int) -> None:
        if path.exists():
            raise UsageError(f"{path} exists, and may hold someone's labels; name a new file")
        if not path.parent.is_dir():
            raise UsageError(f"the folder {path.parent} does not exist")
        self._path, self._size = path, size
        self._highest: list[tuple[bytes, str]] = []
        self._policies: dict[str, str] = {}

    def offer(self, text: str, policy: str) -> None:
        if text.strip() and len(text) <= _LONGEST and text not in self._policies:
            self._policies[text] = policy
            heapq.heappush(self._highest, (hashlib.sha256(text.encode(errors="replace")).digest(), text))
            if len(self._highest) > self._size:
                del self._policies[heapq.heappop(self._highest)[1]]

    def offer_records(self, signal: Signal, request: Request, policy: str) -> None:
        for item in () if signal is METRICS else signal.items(request):
            values = [read(value) for _, value in walk.values(item)]
            for value in [*values, item.status.message if signal is TRACES else None]:
                for text in _texts(value):
                    if " " in text or not text.isascii():  # anything else is probably an identifier
                        self.offer(text, policy)

    def write(self, trial: MaskingTrial) -> int:
        with open(self._path, "x", encoding="utf-8", errors="backslashreplace", opener=_private) as file:
            for _, text in sorted(self._highest):
                hits = (each for each in trial.hits(text, self._policies[text]) if each.type != FAILED)
                values = dict.fromkeys((text[each.start : each.end], each.type) for each in hits)
                line = {"text": text, "values": [{"value": value, "type": type} for value, type in values]}
                file.write(json.dumps(line, ensure_ascii=False) + "\n")
        return len(self._highest)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _texts(value: object, levels: int = 16) -> Iterator[str]:
    """Yield each message's text of a conversation. Other JSON stays whole, since its keys affect masking."""
    if isinstance(value, str):
        opened = open_json(value) if '"role"' in value else value
        yield from [value] if isinstance(opened, str) or not levels else _texts(opened, levels - 1)
    elif isinstance(value, list) and levels:
        for item in value:
            yield from _texts(item, levels - 1)
    elif isinstance(value, dict) and levels:
        yield from _texts([value.get(key) for key in _SAID], levels - 1)
        for record in filter(None, map(value.get, _RECORDS)):
            yield record if isinstance(record, str) else json.dumps(record, ensure_ascii=False, default=str)
