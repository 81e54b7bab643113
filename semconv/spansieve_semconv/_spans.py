"""The helpers that open a span, and `session` and `prompt`, which add attributes to the spans opened inside them."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from opentelemetry import context, trace
from opentelemetry.context import Context
from opentelemetry.trace import SpanKind

from spansieve_semconv import _content as content
from spansieve_semconv import attributes as attr
from spansieve_semconv._handles import AgentRun, Handle, ModelCall, Retrieval, Step, ToolCall, context_key
from spansieve_semconv._scope import Invocation, Scope
from spansieve_semconv.enums import Operation

H = TypeVar("H", bound=Handle)
SCOPE_NAME = "spansieve_semconv"
_INHERITED = context_key("inherited")
_TEMPLATE = context_key("template")


def session(id: str | None = None, *, user: str | None = None) -> Scope[None]:
    """Set the conversation id and user id on every span that a helper opens inside this block."""
    # Baggage is not used, because it would put the user id in the headers of every outgoing request.
    return Scope(lambda _: (None, _with_inherited({attr.GEN_AI_CONVERSATION_ID: id, attr.USER_ID: user})))


def prompt(name: str, version: str | int | None = None, *, template: str | None = None) -> Scope[None]:
    """Set the prompt's name and version on the helpers' spans inside this block. This replaces any outer prompt."""
    added = {attr.GEN_AI_PROMPT_NAME: name, attr.GEN_AI_PROMPT_VERSION: version}
    return Scope(lambda _: (None, context.set_value(_TEMPLATE, template, _with_inherited(added, replace=True))))


def agent(name: str | None = None, *, input: content.Messages | None = None) -> Scope[AgentRun]:
    """Open a span for one run of an agent. As a decorator, it records the function's name and a returned string."""
    _refuse_bare_use(name)

    def begin(call: Invocation | None) -> tuple[AgentRun, Context]:
        called = _name(name, call)
        run, inside = _start(AgentRun, Operation.INVOKE_AGENT, called, {attr.GEN_AI_AGENT_NAME: called})
        content.record(run.span, attr.GEN_AI_INPUT_MESSAGES, input, partial(content.messages, role="user"))
        return run, inside

    return Scope(begin)


def step(name: str | None = None) -> Scope[Step]:
    """Open a span that only groups the spans inside it, such as those of planning. It is not counted as a step."""
    _refuse_bare_use(name)
    return Scope(lambda call: _start(Step, None, _name(name, call), {}))


def model_call(
    model: str,
    *,
    provider: str,
    messages: content.Messages | None = None,
    system: str | None = None,
    tools: Iterable[Mapping[str, Any]] | None = None,
    operation: Operation = Operation.CHAT,
    temperature: float | None = None,
    max_tokens: int | None = None,
) -> Scope[ModelCall]:
    """Open a span for one model call. `messages` is a string, or messages in OpenAI's or OpenTelemetry's format."""
    attributes = {
        attr.GEN_AI_PROVIDER_NAME: provider,
        attr.GEN_AI_REQUEST_MODEL: model,
        attr.GEN_AI_REQUEST_TEMPERATURE: None if temperature is None else float(temperature),
        attr.GEN_AI_REQUEST_MAX_TOKENS: max_tokens,
    }

    def begin(_: Invocation | None) -> tuple[ModelCall, Context]:
        call, inside = _start(ModelCall, operation, model, attributes, SpanKind.CLIENT)
        content.record(call.span, attr.GEN_AI_INPUT_MESSAGES, messages, partial(content.messages, role="user"))
        content.record(call.span, attr.GEN_AI_SYSTEM_INSTRUCTIONS, system, content.text_parts)
        content.record(call.span, attr.GEN_AI_TOOL_DEFINITIONS, tools, content.definitions)
        content.record(call.span, attr.SPANSIEVE_PROMPT_TEMPLATE, context.get_value(_TEMPLATE))
        return call, inside

    return Scope(begin)


def tool_call(name: str | None = None, arguments: Any = None, *, call_id: str | None = None) -> Scope[ToolCall]:
    """Open a span for one tool run. Pass `arguments` unparsed, so that the span shows any invalid JSON."""
    _refuse_bare_use(name)

    def begin(call: Invocation | None) -> tuple[ToolCall, Context]:
        called = _name(name, call)
        attributes = {attr.GEN_AI_TOOL_NAME: called, attr.GEN_AI_TOOL_CALL_ID: call_id}
        tool, inside = _start(ToolCall, Operation.EXECUTE_TOOL, called, attributes)
        given = call.arguments() if call and arguments is None and tool.span.is_recording() else arguments
        content.record(tool.span, attr.GEN_AI_TOOL_CALL_ARGUMENTS, given)
        return tool, inside

    return Scope(begin)


def retrieval(query: str | None = None, *, source: str | None = None, top_k: int | None = None) -> Scope[Retrieval]:
    """Open a span for one document search. As a decorator, it records the first string argument as the query."""
    _refuse_bare_use(query)

    def begin(call: Invocation | None) -> tuple[Retrieval, Context]:
        attributes = {attr.GEN_AI_DATA_SOURCE_ID: source, attr.GEN_AI_RETRIEVAL_TOP_K: top_k}
        search, inside = _start(Retrieval, Operation.RETRIEVAL, source, attributes)
        texts = (each for each in (call.arguments().values() if call else ()) if isinstance(each, str))
        content.record(search.span, attr.GEN_AI_RETRIEVAL_QUERY_TEXT, query or next(texts, None))
        return search, inside

    return Scope(begin)


def _refuse_bare_use(first_argument: object) -> None:
    if callable(first_argument):
        raise TypeError("a helper needs its parentheses, as in @agent() or @tool_call()")


def _name(given: str | None, call: Invocation | None) -> str | None:
    return given or (call.name if call else None)


def _inherited() -> Mapping[str, str]:
    return cast(Mapping[str, str], context.get_value(_INHERITED) or {})


def _with_inherited(added: Mapping[str, object], *, replace: bool = False) -> Context:
    outer = {key: value for key, value in _inherited().items() if not (replace and key in added)}
    return context.set_value(_INHERITED, outer | {key: str(value) for key, value in added.items() if value is not None})


def _start(
    handle_type: type[H],
    operation: Operation | None,
    subject: str | None,
    attributes: Mapping[str, Any],
    kind: SpanKind = SpanKind.INTERNAL,
) -> tuple[H, Context]:
    known = {**_inherited(), attr.GEN_AI_OPERATION_NAME: operation and str(operation), **attributes}
    span = trace.get_tracer(SCOPE_NAME).start_span(
        " ".join(filter(None, (operation or "step", subject))),
        kind=kind,
        attributes={key: value for key, value in known.items() if value is not None},
    )
    handle = handle_type(span)
    return handle, context.set_value(context_key(handle_type.__name__), handle, trace.set_span_in_context(span))
