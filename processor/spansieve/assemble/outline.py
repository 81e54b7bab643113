"""An outline is what assembly remembers of a span that has left: its place, its numbers and its facts."""

from collections.abc import Iterator

import msgspec
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.assemble.tree import Node
from spansieve.normalise.dialects import names
from spansieve.normalise.mapping import Use
from spansieve_model import Facts, Kind
from spansieve_model.attributes import MAX_NAME_CHARS
from spansieve_model.json_values import as_text
from spansieve_model.messages import TEXT, Conversation, answer, conversation
from spansieve_model.placeholders import is_hashed
from spansieve_model.record import FLAG_PREFIX
from spansieve_model.shorten import is_over, shorten
from spansieve_semconv import attributes as attr

_PREFIXES = ("gen_ai.usage.", "spansieve.cost.", "spansieve.agent.", f"{attr.SPANSIEVE_REPEATED}.", FLAG_PREFIX)
_KEYS = frozenset(
    {
        *(attr.GEN_AI_OPERATION_NAME, attr.GEN_AI_PROVIDER_NAME, attr.GEN_AI_TOOL_NAME, attr.GEN_AI_AGENT_NAME),
        *(attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL, "model", attr.MCP_METHOD_NAME),
        *(attr.GEN_AI_CONVERSATION_ID, attr.SESSION_ID, attr.USER_ID, "enduser.id"),
        *(attr.GEN_AI_PROMPT_NAME, attr.GEN_AI_PROMPT_VERSION, attr.ERROR_TYPE),
        *(attr.SPANSIEVE_STOP_REASON, attr.SPANSIEVE_POLICY_NAME, attr.SPANSIEVE_TWIN),
        *names(Use.REQUEST_ID),
    }
)
_MOST_ATTRIBUTES = 96
_TOOL_TEXTS = (attr.GEN_AI_TOOL_CALL_ARGUMENTS, attr.GEN_AI_TOOL_CALL_RESULT)


class Outline(msgspec.Struct, array_like=True):
    """A new field goes last and needs a default, so that old spools open."""

    trace_id: bytes
    id: bytes
    parent_id: bytes
    start: int
    end: int
    service: str
    scope: str = ""
    name: str = ""
    span_kind: int = 0
    flags: int = 0
    is_root: bool = False
    status: int = 0
    exceptions: list[str] = []
    attributes: dict[str, str | bool | int | float] = {}
    facts: Facts | None = None
    # The rest is filled in after assembly.
    was_counted: bool = False
    booked: dict[str, float] = {}
    texts: dict[str, str] | None = None  # masked, and kept only while the span's run waits for its root


def of(node: Node) -> Outline:
    """Call this before assembly changes the span, so that every flush starts from the same input."""
    span = node.span
    keys = [key for key in node.keys("") if key in _KEYS or key.startswith(_PREFIXES)]
    values = ((key, node.get(key)) for key in keys[:_MOST_ATTRIBUTES] if len(key) <= MAX_NAME_CHARS)
    kept = {
        key: value[:MAX_NAME_CHARS] if isinstance(value, str) else value
        for key, value in values
        if isinstance(value, str | int | float)
    }
    facts = None if node.kind is Kind.NOT_LLM else msgspec.structs.replace(node.facts, fingerprints=[])
    return Outline(
        *(span.trace_id, node.id, node.parent_id, node.start, node.end, node.service, node.scope),
        *(span.name[:MAX_NAME_CHARS], span.kind, span.flags, node.is_root, span.status.code),
        *(node.exceptions, kept, facts),
    )


def recall(outline: Outline) -> Node:
    span = Span(trace_id=outline.trace_id, span_id=outline.id, parent_span_id=outline.parent_id, name=outline.name)
    span.start_time_unix_nano, span.end_time_unix_nano = outline.start, outline.end
    span.MergeFrom(Span(kind=outline.span_kind, flags=outline.flags, status={"code": outline.status}))  # type: ignore[arg-type]
    node = Node(span, scope=outline.scope)
    node.service, node.is_root, node.exceptions = outline.service, outline.is_root, outline.exceptions
    for key, value in (outline.attributes | (outline.texts or {})).items():
        node.put(key, value)
    node.begin(outline.facts)
    node.released, node.was_counted, node.booked = True, outline.was_counted, dict(outline.booked)
    node.has_texts = outline.texts is not None
    return node


def texts(node: Node, max_bytes: int, *, of_tools: bool) -> dict[str, str]:
    """The texts that the run's root may need: a question and an answer, and for trace rules a tool's texts."""
    if node.kind is Kind.TOOL:
        found = ((key, node.get(key)) for key in _TOOL_TEXTS if of_tools)
        return {key: text for key, text in found if isinstance(text, str)}
    return dict(_messages(node, max_bytes))


def _messages(node: Node, max_bytes: int) -> Iterator[tuple[str, str]]:
    def text(content: str | None) -> list[dict[str, str]]:
        return [{"type": TEXT, "content": shorten(content, max_bytes)}] if content else []

    for key in (attr.GEN_AI_INPUT_MESSAGES, attr.GEN_AI_OUTPUT_MESSAGES):
        if is_hashed(hashed := node.text(key)):
            yield key, hashed
    if asked := conversation(node):
        yield attr.GEN_AI_INPUT_MESSAGES, as_text([{"role": "user", "parts": text(asked[-1]["content"])}])
    calls = Conversation(node).tool_calls  # an agent's span may bring the definitions to check them against
    if parts := text(answer(node)) + ([] if is_over(as_text(calls), max_bytes) else calls):
        yield attr.GEN_AI_OUTPUT_MESSAGES, as_text([{"role": "assistant", "parts": parts}])
