"""Reads and appends to datasets. People edit these JSON Lines files, so existing lines are never rewritten."""

import difflib
import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from spansieve.config.errors import UsageError
from spansieve.tools.experiments.tool_calls import can_replay, recorded
from spansieve_model import Record
from spansieve_model import messages as content
from spansieve_model.summary import Summary

VERSION = 1
_FIELDS = ("version", "id", "input", "history", "expected", "output", "flags", "trace_id", "user", "tool_results")
_OTHER_NAMES = dict.fromkeys(("expected_output", "reference", "reference_output", "reference_outputs"), "expected")
_BETWEEN = re.compile(r"\s*")


@dataclass(frozen=True, slots=True)
class Case:
    """`input` goes to the target and `expected` to the evaluators. Both may be any JSON value."""

    input: Any
    expected: Any = None
    id: str | None = None
    history: list[Any] = field(default_factory=list)
    trace_id: str | None = None
    user: str | None = None
    tool_results: list[Any] = field(default_factory=list)

    def fingerprint(self) -> str:
        results = [self.tool_results] if self.tool_results and can_replay(self.tool_results) else []
        return json.dumps([self.input, self.history, *results], sort_keys=True, default=repr)


def read_dataset(path: Path | str) -> list[Case]:
    return _parse(Path(path), _text(Path(path)))


def line_from(summary: Summary, spans: list[Record]) -> dict[str, Any] | None:
    """The dataset line for a trace, or None if the trace has no user message."""
    *history, last = content.trace_conversation(spans) or [{}]
    if not last:
        return None
    case = Case(last["content"], history=history, tool_results=recorded(spans))
    digest = hashlib.sha256(case.fingerprint().encode()).hexdigest()
    line = {"version": VERSION, "id": f"case-{digest[:12]}", "input": last["content"], "expected": None}
    line |= {"history": history} if history else {}
    line |= {"tool_results": case.tool_results} if case.tool_results else {}
    line |= {"output": content.trace_answer(spans), "flags": list(summary.flags), "trace_id": summary.trace_id}
    return line | ({"user": summary.user} if summary.user else {})


def append(path: Path, lines: Iterable[dict[str, Any]]) -> tuple[int, int]:
    """Append the lines whose trace id, case id and content are all new. Return the numbers added and skipped."""
    text = _text(path) if path.exists() else ""
    known = {identity for case in _parse(path, text) for identity in _identities(case)}
    if text.lstrip().startswith("["):
        raise UsageError(f"{path} is a JSON list, which cannot be added to: save it with one case per line")
    newline = "\r\n" if "\r\n" in text else "\n"
    added, duplicates = [], 0
    for line in lines:
        identities = _identities(case := _case(line))
        # An existing case without tool results matches the same question with any tool results.
        if identities & known or replace(case, tool_results=[]).fingerprint() in known:
            duplicates += 1
        else:
            known |= identities
            added.append(json.dumps(line, ensure_ascii=False) + newline)
    if added:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A lone surrogate comes out as its JSON escape.
        with path.open("a", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.write(newline * (text[-1:] not in ("", "\n")) + "".join(added))
    return len(added), duplicates


def _identities(case: Case) -> set[str]:
    return {each for each in (case.id, case.trace_id, case.fingerprint()) if each}


def _text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def _parse(path: Path, text: str) -> list[Case]:
    cases: list[Case] = []
    lines_of_ids: dict[str, int] = {}
    for number, value in _values(path, text):
        try:
            case = _case(value)
        except ValueError as error:
            raise UsageError(f"{path}, line {number}: {error}") from None
        if case.id is not None:
            if case.id in lines_of_ids:
                raise UsageError(f"{path}, line {number}: line {lines_of_ids[case.id]} has the same id; change one")
            lines_of_ids[case.id] = number
        cases.append(case)
    return cases


def _values(path: Path, text: str) -> Iterator[tuple[int, Any]]:
    """Yield each JSON value with the number of its first line. A top-level list yields its items."""
    decoder = json.JSONDecoder(object_pairs_hook=_unique_keys)
    number, counted, end = 1, 0, 0
    while (gap := _BETWEEN.match(text, end)) and (start := gap.end()) < len(text):
        number, counted = number + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise UsageError(f"{path}, line {error.lineno}, column {error.colno}: not JSON ({error.msg})") from None
        except RecursionError:
            raise UsageError(f"{path}, line {number}: it is nested too deeply") from None
        except ValueError as error:
            raise UsageError(f"{path}, line {number}: {error}") from None
        for item in value if isinstance(value, list) else [value]:
            yield number, item


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        raise ValueError("an object has the same key twice; keep one")
    return values


def _case(value: Any) -> Case:
    if not isinstance(value, dict):
        raise ValueError('a case is a JSON object, such as {"input": "Hello"}')
    given = _unique_keys([(key.strip().lower(), item) for key, item in value.items()])
    given = {key: item for key, item in given.items() if item is not None}
    version = str(given.get("version", VERSION)).removesuffix(".0")
    if version != str(VERSION):
        newer = version.isdecimal() and int(version) > VERSION
        raise ValueError(f"version {version} needs a newer spansieve" if newer else f"`version` must be {VERSION}")
    # Unknown keys are allowed, as people's notes. But a misspelling of one of our keys would be silently ignored.
    for key in sorted(given.keys() - set(_FIELDS)):
        near = difflib.get_close_matches(key, ("input", "history", "expected", *_OTHER_NAMES), n=1, cutoff=0.8)
        if near:
            raise ValueError(f"`{key}` is not read; did you mean `{_OTHER_NAMES.get(near[0], near[0])}`?")
    if "input" not in given:
        raise ValueError("the case has no `input`")
    if not isinstance(given.get("history", []), list):
        raise ValueError("`history` must be a list of messages")
    named = {key: str(given[key]).strip() or None for key in ("id", "trace_id", "user") if key in given}
    # `tool_results` is validated only for a replay, because an older file may use that key for its own notes.
    history, results = given.get("history", []), given.get("tool_results", [])
    return Case(given["input"], given.get("expected"), history=history, tool_results=results, **named)
