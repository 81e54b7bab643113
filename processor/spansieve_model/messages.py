"""Reads messages in the standard shape. Their content may be absent, hashed, dropped or malformed."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from spansieve_model import Kind, Record
from spansieve_model.json_values import Object, as_shown, objects
from spansieve_model.lazy import cached_property
from spansieve_model.record import in_tree_order
from spansieve_semconv import attributes as attr

TEXT, TOOL_CALL, TOOL_RESULT = "text", "tool_call", "tool_call_response"
SERVER_CALL, SERVER_RESULT = "server_tool_call", "server_tool_call_response"  # of a tool that the provider runs
CONTENT_FIELDS = {TEXT: "content", TOOL_CALL: "arguments", TOOL_RESULT: "response"}
UNREADABLE = "unreadable"
_MOST_AGENTS = 64  # that a call without a known parent is compared with. It keeps the search linear.


class Part(msgspec.Struct, gc=False):
    """One part of a message. A malformed part or message has no `type`, and `fields` holds it as it was sent."""

    role: Any
    type: Any
    fields: Any

    @property
    def content(self) -> Any:
        """The text, a tool call's arguments or a tool's result."""
        return self.fields.get(CONTENT_FIELDS.get(self.type, "content"))


def parts(messages: Any) -> list[Part]:
    found = []
    for message in messages if isinstance(messages, list) else ():
        if isinstance(message, dict) and isinstance(listed := message.get("parts"), list):
            role = message.get("role")
            found += [Part(role, _type(each), each) for each in listed]
        else:
            found.append(Part(UNREADABLE, None, message))
    return found


def _type(part: Any) -> Any:
    """The transcription of speech is read as text."""
    kind = part.get("type") if isinstance(part, dict) else None
    return TEXT if kind == "transcription" else kind


def text_of(message: Object) -> str:
    return "\n".join(part.content for part in parts([message]) if part.type == TEXT and isinstance(part.content, str))


class Conversation:
    """A span's messages. Each view is read once, when it is first asked for."""

    def __init__(self, record: Record) -> None:
        self._record = record

    @cached_property
    def given(self) -> list[Part]:
        """The system prompt, then the history."""
        system = {"role": "system", "parts": self._record.parsed(attr.GEN_AI_SYSTEM_INSTRUCTIONS) or []}
        return parts([system]) + parts(self._record.parsed(attr.GEN_AI_INPUT_MESSAGES))

    @cached_property
    def made(self) -> list[Part]:
        """What the model wrote, in all choices."""
        return parts(self._record.parsed(attr.GEN_AI_OUTPUT_MESSAGES))

    @cached_property
    def input(self) -> str:
        """The text of the last user message that has any."""
        messages = reversed(objects(self._record.parsed(attr.GEN_AI_INPUT_MESSAGES)))
        return next(filter(None, (text_of(each) for each in messages if each.get("role") == "user")), "")

    @cached_property
    def output(self) -> str:
        """The text of the first choice, without reasoning."""
        return next(map(text_of, objects(self._record.parsed(attr.GEN_AI_OUTPUT_MESSAGES))), "")

    @cached_property
    def tool_calls(self) -> list[Object]:
        """The `tool_call` parts of the answer: id, name, arguments."""
        return [part.fields for part in self.made if part.type == TOOL_CALL]


def conversation(span: Record) -> list[dict[str, str]]:
    """For display: what the user and the assistant had said before this span, up to the user's last message."""
    said = [
        {"role": message["role"], "content": text}
        for message in objects(span.parsed(attr.GEN_AI_INPUT_MESSAGES))
        if message.get("role") in ("user", "assistant") and (text := _shown(message))
    ]
    while said and said[-1]["role"] != "user":
        said.pop()
    return said


def answer(span: Record) -> str | None:
    """For display: the last text in a span's output."""
    return next(filter(None, map(_shown, reversed(objects(span.parsed(attr.GEN_AI_OUTPUT_MESSAGES))))), None)


def _shown(message: Object) -> str:
    return "\n".join(as_shown(part.fields.get("content", "")) for part in parts([message]) if part.type == TEXT)


def trace_conversation(spans: Iterable[Record]) -> list[dict[str, str]]:
    """The conversation of the root or the only agent, or else that of the first model call."""
    outer, calls = _speakers(spans)
    return next(filter(None, map(conversation, [*outer, *calls])), [])


def trace_question(spans: Iterable[Record]) -> str | None:
    """The user's newest message."""
    asked = trace_conversation(spans)
    return asked[-1]["content"] if asked else None


def trace_answer(spans: Iterable[Record]) -> str | None:
    outer, calls = _speakers(spans)
    return next(filter(None, map(answer, [*outer, *reversed(calls)])), None)


def _speakers(spans: Iterable[Record]) -> tuple[Sequence[Record], Sequence[Record]]:
    roots: list[Record] = []
    agents: list[Record] = []  # the outermost ones
    calls: list[tuple[Record, Record]] = []  # each with its outermost agent, or else its highest known ancestor
    path: list[Record] = []
    for span, depth, _ in in_tree_order(spans):
        above = path[depth - 1] if depth else None
        is_outermost = span.counts_as is Kind.AGENT and not span.is_duplicate and not (agents and above is agents[-1])
        path[depth:] = [span if is_outermost else above or span]
        roots += [span] * span.is_root
        agents += [span] * is_outermost
        calls += [(span, path[depth])] * (span.counts_as is Kind.MODEL)

    def is_an_agents(call: Record, top: Record) -> bool:
        is_adrift = not top.is_root and any(each.start <= call.start <= each.end for each in agents[:_MOST_AGENTS])
        return top.counts_as is Kind.AGENT or is_adrift

    # A call beside the agents, such as a guard's or one that writes a title, is not part of the conversation.
    spoken = [call for call, top in calls if is_an_agents(call, top)] or [call for call, _ in calls]
    # Of several agents side by side, none speaks for the whole trace.
    return roots[:1] + (agents if len(agents) == 1 else []), sorted(spoken, key=lambda span: span.start)
