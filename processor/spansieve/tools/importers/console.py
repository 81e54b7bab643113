"""Finds the records that the SDKs' console exporters printed, and skips the app's own output around them."""

import json
import re
from collections.abc import Iterator

from spansieve.config.errors import Failure
from spansieve.tools.importers import node_console, python_console
from spansieve.tools.importers.entries import Entry
from spansieve_model.otlp_json import InvalidOtlp
from spansieve_model.repair import repair_json

# Text that matches this is never skipped as the app's output: it is either read or reported as an error.
_SIGNATURE = re.compile(f"{python_console.SIGNATURE}|(?P<node>{node_console.SIGNATURE})")
# What `docker compose logs` and `kubectl logs --timestamps` put before each line.
_PREFIX = re.compile(r"^\ufeff?(?:[\w.-]++ ++\| ?)?(?:\d{4}-\d\d-\d\dT[\d:.]++Z ?)?", re.MULTILINE)
# A block is a bracket that ends a line (even a line of the app's) with the indented lines below it, or else one line.
_BLOCK = re.compile(r".*(?P<indented>[\[{][ \t\r]*+\n(?:[ \t].*+\n|\r?\n)*+[\]}]?)|.+")
_OPENING = re.compile(r'(?:\[\s*+)?\{\s*+"')
_OTLP = re.compile(r'"resource(?:Spans|Logs)"\s*+:')


def is_console(text: str, at: int) -> bool:
    return bool(_SIGNATURE.search(text, at) or _SIGNATURE.search(_PREFIX.sub("", text[at:])))


def entries_in(text: str, at: int, name: str) -> Iterator[Entry]:
    lines_before = text.count("\n", 0, at)
    text = _PREFIX.sub("", text[at:])
    for block in _BLOCK.finditer(text):
        try:
            yield from _entries(block["indented"] or block[0])
        except (ValueError, RecursionError) as error:
            cause = "it is cut short, or other output is mixed into it; repair or remove it"
            line = lines_before + text.count("\n", 0, block.start()) + 1
            raise Failure(
                f"{name}, line {line}: cannot read what the console exporter printed here: "
                f"{error if isinstance(error, InvalidOtlp) else cause}"
            ) from None


def _entries(block: str) -> list[Entry]:
    if not (signature := _SIGNATURE.search(block)):
        if _OTLP.search(block):
            raise InvalidOtlp("it is OTLP/JSON, which needs a file of its own")
        return []
    if signature["node"]:
        return [node_console.entry_of(block)]
    opening = _OPENING.search(block)
    document, end = json.JSONDecoder().raw_decode(block, opening.start() if opening else 0)
    if _SIGNATURE.search(block, end):
        raise InvalidOtlp("it has several records on one line")
    repair_json([document])
    if not (found := list(python_console.entries_in(document))):
        raise InvalidOtlp("its start is missing, or its fields have been changed")
    return found
