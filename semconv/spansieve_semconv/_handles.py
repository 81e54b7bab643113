"""The objects that a helper gives to its `with` block. The app uses them to record results on the span."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import Any, Self

from opentelemetry import context
from opentelemetry.trace import INVALID_SPAN, Span, StatusCode

from spansieve_semconv import _content as content
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import AgentStopReason, StopReason

context_key = cache(context.create_key)


def set_known(span: Span, attributes: Mapping[str, Any]) -> None:
    span.set_attributes({key: value for key, value in attributes.items() if value is not None})


class Handle:
    def __init__(self, span: Span) -> None:
        self.span = span

    @classmethod
    def current(cls) -> Self:
        """Get the innermost open handle of this type, as in a decorated function. If there is none, get a no-op."""
        found = context.get_value(context_key(cls.__name__))
        return found if isinstance(found, cls) else cls(INVALID_SPAN)

    def fail(self, error: BaseException | str) -> None:
        """Mark the span as failed for an error that the app handles. Pass the exception, or a type like "Timeout"."""
        if isinstance(error, str):
            self.span.set_attribute(attr.ERROR_TYPE, error)
            self.span.set_status(StatusCode.ERROR)
        else:
            self.span.set_attribute(attr.ERROR_TYPE, type(error).__qualname__)
            self.span.record_exception(error)
            self.span.set_status(StatusCode.ERROR, type(error).__qualname__)

    def _returned(self, value: Any) -> None:
        """Record the return value of a decorated function."""

    def _end(self, error: BaseException | None) -> None:
        if isinstance(error, Exception):  # cancelling a task or closing a generator is not a failure
            self.fail(error)
        self.span.end()


class Step(Handle):
    """A stage of a run, such as planning."""


class AgentRun(Handle):
    _stopped = False

    def stop(self, reason: AgentStopReason) -> None:
        """Record why the run ended. If the app does not call this, the sidecar infers the reason."""
        self._stopped = True
        self.span.set_attribute(attr.SPANSIEVE_AGENT_STOP_REASON, str(reason))

    def answer(self, messages: content.Messages) -> None:
        """Record the agent's final answer, as a string or as messages."""
        content.record(self.span, attr.GEN_AI_OUTPUT_MESSAGES, messages, partial(content.messages, role="assistant"))

    def _returned(self, value: Any) -> None:
        if isinstance(value, str):
            self.answer(value)

    def _end(self, error: BaseException | None) -> None:
        if error is not None and not self._stopped:
            cancelled = isinstance(error, asyncio.CancelledError | GeneratorExit | KeyboardInterrupt)
            self.stop(AgentStopReason.CANCELLED if cancelled else AgentStopReason.ERROR)
        super()._end(error)


class ModelCall(Handle):
    def __init__(self, span: Span) -> None:
        super().__init__(span)
        self._start = time.perf_counter()
        self._streaming = False

    def first_chunk(self) -> None:
        """Record the time to the first chunk of a stream. It is safe to call this for every chunk."""
        if not self._streaming:
            self._streaming = True
            self.span.set_attribute(attr.GEN_AI_REQUEST_STREAM, True)
            self.span.set_attribute(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, time.perf_counter() - self._start)

    def answer(
        self,
        messages: content.Messages | None = None,
        *,
        finish_reason: StopReason | str | None = None,
        model: str | None = None,
        response_id: str | None = None,
    ) -> None:
        """Record the model's answer, as a string or as messages. `model` is the model that the response names."""
        content.record(self.span, attr.GEN_AI_OUTPUT_MESSAGES, messages, partial(content.messages, role="assistant"))
        known = {
            attr.GEN_AI_RESPONSE_FINISH_REASONS: [str(finish_reason)] if finish_reason else None,
            attr.GEN_AI_RESPONSE_MODEL: model,
            attr.GEN_AI_RESPONSE_ID: response_id,
        }
        set_known(self.span, known)

    def usage(
        self,
        input_tokens: int | None,
        output_tokens: int | None = None,
        *,
        cache_read: int | None = None,
        cache_write: int | None = None,
        reasoning: int | None = None,
    ) -> None:
        """Record token counts. `input_tokens` must include the cached tokens, and `output_tokens` the reasoning."""
        known = {
            attr.GEN_AI_USAGE_INPUT_TOKENS: input_tokens,
            attr.GEN_AI_USAGE_OUTPUT_TOKENS: output_tokens,
            attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: cache_read,
            attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS: cache_write,
            attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS: reasoning,
        }
        set_known(self.span, known)

    def _returned(self, value: Any) -> None:
        if isinstance(value, str):
            self.answer(value)


class ToolCall(Handle):
    def result(self, value: Any) -> None:
        """Record what the tool returned. A value that is not a string is written as JSON."""
        content.record(self.span, attr.GEN_AI_TOOL_CALL_RESULT, value)

    def _returned(self, value: Any) -> None:
        self.result(value)


class Retrieval(Handle):
    def documents(self, found: Iterable[Any]) -> None:
        """Record the documents found. Each is a string, or an object with any of `id`, `score` and `content`."""
        content.record(self.span, attr.GEN_AI_RETRIEVAL_DOCUMENTS, found, content.documents)

    def _returned(self, value: Any) -> None:
        if isinstance(value, list | tuple):  # reading any other iterable might exhaust it
            self.documents(value)
