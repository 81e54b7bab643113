"""The state of a trace that is stored between flushes. It is bounded, and the least valuable entries go first."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec

from spansieve.assemble import state_v1
from spansieve.assemble.outline import Outline
from spansieve.assemble.runs import Run
from spansieve.assemble.tree import Node
from spansieve.config.errors import Failure
from spansieve_model import Kind
from spansieve_model.compression import zstd
from spansieve_model.facts import ValueFingerprint

VERSION = 2
MAX_OUTLINES = 4096
MAX_FINISHED_OUTLINES = 512  # Of runs whose root has left. They serve only the spans that come late.
MAX_TEXT_CHARS = 512 * 1024
_COMPRESS_FROM = 1024


class State(msgspec.Struct):
    outlines: list[Outline] = []
    # Fingerprints of the values masked so far, so that the same values are masked in spans that arrive later.
    fingerprints: list[ValueFingerprint] = []
    # Spans that began by this time may have been forgotten, so a root that began by then gets no totals.
    lost_until: int = -1
    lost_steps: int = 0


class _Stored(msgspec.Struct, omit_defaults=True):
    version: int
    plain: bytes = b""
    compressed: bytes = b""


def load(saved: Iterable[tuple[bytes, bytes]]) -> State:
    """The sum of the states, by trace id. A session has several if its traces were first flushed on their own."""
    whole = State()
    for trace_id, each in saved:
        stored = msgspec.msgpack.decode(each, type=_Stored)
        if stored.version > VERSION:
            raise Failure("a trace in the spool is from a newer spansieve: upgrade, or use another data directory")
        if stored.version == 1:
            state = State(*state_v1.migrate(each, trace_id))
        else:
            state = msgspec.msgpack.decode(stored.plain or zstd.decompress(stored.compressed), type=State)
        whole.outlines += state.outlines
        whole.fingerprints += state.fingerprints
        whole.lost_until = max(whole.lost_until, state.lost_until)
        whole.lost_steps += state.lost_steps
    return whole


def save(state: State) -> bytes:
    plain = msgspec.msgpack.encode(state)
    if len(plain) < _COMPRESS_FROM:
        return msgspec.msgpack.encode(_Stored(VERSION, plain))
    return msgspec.msgpack.encode(_Stored(VERSION, compressed=zstd.compress(plain, 1)))


def remember(
    state: State, runs: Sequence[Run], outlines: Mapping[Node, Outline], texts: Callable[[Node], dict[str, str]]
) -> None:
    """Keep the outlines that a later flush is most likely to need."""
    waiting = _by_value([node for run in runs if not run.root for node in run.nodes], keeps_leaves=True)
    finished = _by_value([node for run in runs if run.root for node in run.nodes], keeps_leaves=False)
    for node in waiting[MAX_OUTLINES:]:
        if node.kind is not Kind.NOT_LLM:
            state.lost_until = max(state.lost_until, node.start)
            state.lost_steps += node.kind is Kind.MODEL and not node.is_uncounted
    del waiting[MAX_OUTLINES:]
    room = MAX_TEXT_CHARS
    for node in _speakers_first(waiting):
        if node.has_texts and room > 0 and (size := sum(map(len, (own := texts(node)).values()))) <= room:
            outlines[node].texts, room = own, room - size
    kept = [*waiting, *finished[:MAX_FINISHED_OUTLINES]]
    for node in kept:
        outlines[node].was_counted, outlines[node].booked = node.was_counted, node.booked
    state.outlines = [outlines[node] for node in kept]


def _by_value(nodes: list[Node], *, keeps_leaves: bool) -> list[Node]:
    """Roots and flagged spans, then other LLM spans and their ancestors, then the rest. Newest first within each."""
    needed: set[Node | None] = {None}
    for node in reversed(nodes):  # children come before their parents
        if node.kind is not Kind.NOT_LLM or node.is_root or node in needed or node.flags:
            needed.update((node, node.parent))
    kept = nodes if keeps_leaves else [node for node in nodes if node in needed]
    if len(kept) <= MAX_FINISHED_OUTLINES:
        return kept
    return sorted(kept, key=lambda node: (node.is_root or bool(node.flags), node in needed, node.end), reverse=True)


def _speakers_first(nodes: list[Node]) -> list[Node]:
    """The agents and the first and last calls hold a run's question and answer."""
    calls = sorted((node for node in nodes if node.kind is Kind.MODEL), key=lambda node: node.order)
    agents = [node for node in nodes if node.kind is Kind.AGENT]
    tools = [node for node in nodes if node.kind is Kind.TOOL]
    return list(dict.fromkeys([*calls[:1], *calls[-1:], *agents, *tools, *reversed(calls)]))
