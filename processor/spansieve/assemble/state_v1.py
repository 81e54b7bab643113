"""Migrates a trace's state from version 1, which kept counters, to outlines that add up to the same totals."""

import json
from collections.abc import Iterator
from itertools import count

import msgspec

from spansieve.assemble.outline import Outline
from spansieve_model import Facts, Kind
from spansieve_model.facts import ToolCall, ValueFingerprint
from spansieve_semconv import attributes as attr

_MOST_SPANS = 4096  # A longer run is migrated without its totals.


class _Run(msgspec.Struct):
    service: str
    start: int
    root_id: bytes | None = None
    end: int = 0
    awaited: list[bytes] = []
    steps: int = 0
    tool_calls: int = 0
    errors: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    flags: list[str] = []
    repeats: dict[str, tuple[int, int]] = {}
    changed: bool = False
    inherited: dict[str, str] = {}
    tools: list[str] | None = []
    calls: list[dict[str, str]] | None = []
    said: dict[str, str] = {}


class _State(msgspec.Struct):
    runs: list[_Run] = []
    prompts: dict[bytes, dict[str, str]] = {}
    sought: list[ValueFingerprint] = []


def migrate(saved: bytes, trace_id: bytes) -> tuple[list[Outline], list[ValueFingerprint], int]:
    """The outlines, the fingerprints, and the time up to which spans were forgotten."""
    old, ids = msgspec.msgpack.decode(saved, type=_State), (b"v1" + n.to_bytes(6) for n in count())
    fitting = [run for run in old.runs if run.steps + run.tool_calls <= _MOST_SPANS]
    outlines = {each.id: each for run in fitting for each in _outlines(run, trace_id, ids)}
    for id, prompt in old.prompts.items():  # for scores that come late
        outlines.setdefault(id, Outline(trace_id, id, b"", 0, 0, "", is_root=True)).attributes |= prompt
    return list(outlines.values()), old.sought, max((run.start for run in old.runs if run not in fitting), default=-1)


def _outlines(run: _Run, trace_id: bytes, ids: Iterator[bytes]) -> Iterator[Outline]:
    def made(kind: Kind, index: int = 0) -> Outline:
        parent, start = run.root_id or (run.awaited or [b"unknown."])[0], run.start + index
        return Outline(trace_id, next(ids), parent, start, start, run.service, facts=Facts(kind), was_counted=True)

    steps = [made(Kind.MODEL, index) for index in range(run.steps)]
    tools = [made(Kind.TOOL, index) for index in range(run.tool_calls)]
    for each in steps:
        each.attributes = {} if run.cost_usd is None else {attr.SPANSIEVE_COST_USD: 0.0}
    for each in [*steps, *tools][: run.errors]:
        each.status = 2
    repeated = (key.split()[0] for key, (calls, _) in run.repeats.items() if key.endswith(" ") for _ in range(calls))
    for each, fingerprint in zip(tools, repeated, strict=False):
        each.facts = Facts(Kind.TOOL, call=ToolCall(fingerprint=fingerprint))
    for each, name in zip(tools, run.tools or (), strict=False):
        each.attributes = {attr.GEN_AI_TOOL_NAME: name}
    for each, call in zip(tools, run.calls or (), strict=False):
        keys = {"args": attr.GEN_AI_TOOL_CALL_ARGUMENTS, "result": attr.GEN_AI_TOOL_CALL_RESULT}
        each.texts = {key: call[name] for name, key in keys.items() if name in call}

    first = steps[0] if steps else made(Kind.OTHER_LLM)
    usage = {attr.GEN_AI_USAGE_INPUT_TOKENS: run.input_tokens, attr.GEN_AI_USAGE_OUTPUT_TOKENS: run.output_tokens}
    first.booked = {**usage, **({} if run.cost_usd is None else {attr.SPANSIEVE_COST_USD: run.cost_usd})}
    first.attributes |= (first.booked if steps or run.input_tokens else {}) | dict.fromkeys(run.flags, True)
    first.facts = Facts(Kind.MODEL if steps else Kind.OTHER_LLM, changed=run.changed)
    first.texts = {
        f"gen_ai.{side}.messages": json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])
        for side, role in (("input", "user"), ("output", "assistant"))
        if (text := run.said.get(side))
    }
    yield from [first, *steps[1:], *tools]
    if run.root_id:
        root = Outline(trace_id, run.root_id, b"", run.start, run.end, run.service, is_root=True)
        root.attributes |= run.inherited
        yield root
