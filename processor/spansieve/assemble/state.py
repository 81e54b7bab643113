"""The state of a trace that is stored between flushes. Every list is capped, so even a long run has a small state."""

import msgspec

from spansieve.config.errors import Failure
from spansieve_model import Facts
from spansieve_model.facts import ValueFingerprint

VERSION = 1
MAX_RUNS = 8
MAX_FINGERPRINTS = 256
MAX_ASKED = 256
MAX_FLAGS = 64
MAX_FLAG_CHARS = 128
MAX_AWAITED = 32
MAX_RECENT = 16
MAX_TOOL_NAMES = 1_000
MAX_CALLS_BYTES = 65_536


class RequestedCall(msgspec.Struct, array_like=True):
    """A tool call that a model asked for and that has no tool span yet. The strings are keyed digests."""

    id: str
    name: str
    fingerprint: str
    step: int
    invalid: bool


class Recent(msgspec.Struct, array_like=True):
    """A call that was flushed, with enough detail to recognise a duplicate span that arrives later."""

    id: bytes
    parent_id: bytes
    start: int
    end: int
    service: str
    scope: str
    attributes: dict[str, str | float]
    facts: Facts


class RunState(msgspec.Struct, omit_defaults=True):
    """The totals and progress of one run. A run is the spans under one local root."""

    service: str
    start: int
    root_id: bytes | None = None  # set once the root is seen
    end: int = 0
    awaited: list[bytes] = []  # ids of parents that had not arrived when their children were flushed
    seen_until: int = 0
    has_work: bool = False
    policy: str = ""

    steps: int = 0
    tool_calls: int = 0
    errors: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    flags: list[str] = []

    asking_step: int = 0  # the step of the latest model call that could have asked for a tool
    asked: list[RequestedCall] = []
    # By fingerprint of a tool call: how often it ran, and how often it has failed since its last success.
    call_counts: dict[str, tuple[int, int]] = msgspec.field(default_factory=dict, name="repeats")
    retrieved: bool = False
    changed: bool = False  # a tool that changes things has succeeded
    last_result: tuple[int, bool] = (0, False)  # when the last tool ran, and whether it failed
    last_stop: tuple[int, str] = (0, "")  # when the last call ended, and why
    own_stop_reason: str = ""
    inherited: dict[str, str] = {}

    tools: list[str] | None = []  # `tools` and `calls` are for trace rules, and become None if they exceed their caps
    calls: list[dict[str, str]] | None = []
    # The `input` and `output` of trace rules. A text that exceeds its cap becomes empty.
    texts: dict[str, str] = msgspec.field(default_factory=dict, name="said")


class State(msgspec.Struct, omit_defaults=True):
    version: int
    runs: list[RunState] = []
    recent: list[Recent] = []
    prompts: dict[bytes, dict[str, str]] = {}  # by span id
    # Fingerprints of the values masked so far, so that the same values are masked in spans that arrive later.
    fingerprints: list[ValueFingerprint] = msgspec.field(default_factory=list, name="sought")
    last_usage: int = -1  # the latest start of a flushed span whose usage was counted


class _Header(msgspec.Struct):
    version: int


def load(saved: bytes | None) -> State:
    if not saved:
        return State(VERSION)
    if msgspec.msgpack.decode(saved, type=_Header).version > VERSION:
        raise Failure("a trace in the spool was assembled by a newer spansieve: upgrade, or use another data directory")
    return msgspec.msgpack.decode(saved, type=State)


def save(state: State) -> bytes:
    # Runs that still wait for their root are the last to be forgotten.
    state.runs = sorted(state.runs, key=lambda run: (run.root_id is None, run.start))[-MAX_RUNS:]
    del state.recent[:-MAX_RECENT]
    state.prompts = dict(list(state.prompts.items())[-MAX_RECENT:])
    for run in state.runs:
        run.awaited = list(dict.fromkeys(run.awaited))[-MAX_AWAITED:]
        run.flags = [key for key in run.flags if len(key) <= MAX_FLAG_CHARS][:MAX_FLAGS]
        run.call_counts = dict(list(run.call_counts.items())[-MAX_FINGERPRINTS:])
        if run.root_id is not None:  # its rules have run
            run.tools, run.calls, run.awaited = [], [], []
        if run.tools and len(run.tools) > MAX_TOOL_NAMES:
            run.tools = None
        if run.calls and len(msgspec.msgpack.encode(run.calls)) > MAX_CALLS_BYTES:
            run.calls = None
    return msgspec.msgpack.encode(state)
