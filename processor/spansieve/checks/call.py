"""The read-only view of a span that each check receives."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.checks.history import History
from spansieve.checks.tool_failure import failure_reason
from spansieve_model import Kind, Record
from spansieve_model.attributes import Attributes
from spansieve_model.json_values import open_json
from spansieve_model.lazy import cached_property
from spansieve_model.messages import SERVER_CALL, SERVER_RESULT, Conversation, parts
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import StopReason


class Call(Conversation):
    """A model call, tool run, retrieval or agent span, normalised but not yet masked. Scorers must not change it."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.kind = "" if record.kind is Kind.NOT_LLM else record.kind.value
        self.attributes: Mapping[str, Any] = MappingProxyType(record.attributes)
        # Only for the built-in checks: the four fields below, and the members that docs/rules.md does not list.
        self.facts = record.facts
        self.lost_attributes = record.message.dropped_attributes_count > 0
        self.is_log = not isinstance(record.message, Span)
        self.is_root = not self.is_log and record.is_root
        if self.is_log and record.kind is Kind.OTHER_LLM and attr.GEN_AI_OUTPUT_MESSAGES in record.attributes:
            self.kind = "model"  # the app sends its messages as log events

    @cached_property
    def history(self) -> History:
        return History(self.given, self.json(attr.GEN_AI_RETRIEVAL_DOCUMENTS))

    @property
    def used_server_tools(self) -> bool:
        return any(part.type in (SERVER_CALL, SERVER_RESULT) for part in self.made)

    @cached_property
    def ends_turn(self) -> bool:
        """True for a model call that answers in text and asks for no tool."""
        wants_tool = self.attributes.get(attr.SPANSIEVE_STOP_REASON) == StopReason.TOOL_CALL
        return self.kind == "model" and not (self.tool_calls or wants_tool) and bool(self.output)

    @cached_property
    def failure(self) -> str | None:
        """How a tool's result shows that the tool failed, if it does."""
        return failure_reason(self.result, self.tool, self.attributes.get(attr.GEN_AI_TOOL_CALL_ARGUMENTS))

    def json(self, key: str) -> Any:
        """Return an attribute parsed as JSON, its unchanged value if it is not JSON, or None if it is absent."""
        return self._record.parsed(key)

    @property
    def failed(self) -> bool:
        return self._record.failed

    @property
    def error_message(self) -> str:
        if self.is_log:
            return ""
        span = self._record.span
        thrown = (Attributes(event).text(attr.EXCEPTION_MESSAGE) for event in reversed(span.events))
        return next(filter(None, thrown), span.status.message)

    @property
    def tool(self) -> str:
        return str(self.attributes.get(attr.GEN_AI_TOOL_NAME, ""))

    @property
    def args(self) -> Any:
        return self.json(attr.GEN_AI_TOOL_CALL_ARGUMENTS)

    @property
    def result(self) -> Any:
        return open_json(self.json(attr.GEN_AI_TOOL_CALL_RESULT))  # results are often JSON-encoded twice

    def parts(self, key: str) -> Iterator[tuple[Any, Any]]:
        """Yield (role, part) for each part of a messages attribute, such as `gen_ai.input.messages`."""
        return ((part.role, part.fields) for part in parts(self.json(key)) if part.type)
