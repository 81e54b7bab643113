"""Decides what a span or log record is, from its attributes alone."""

import re

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.normalise.dialects import names
from spansieve.normalise.dialects.standard import OTHER_WORK_KEYS
from spansieve.normalise.events import log_name
from spansieve.normalise.mapping import Dialect, Use
from spansieve_model import Kind, Record
from spansieve_model.attributes import MAX_NAME_CHARS
from spansieve_model.kind import KINDS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

# The values of `gen_ai.operation.name` that libraries send for each standard operation.
_SPELLINGS = {
    Operation.CHAT: "chat.completions chat.completion chat.streaming_completions chat_completion acompletion "
    "responses aresponses response anthropic_messages call_llm llm_call llm llm_request",
    Operation.TEXT_COMPLETION: "completion text.completions text.streaming_completions atext_completion",
    Operation.GENERATE_CONTENT: "generate_content_stream agenerate_content",
    Operation.REALTIME_INFERENCE: "",
    Operation.EMBEDDINGS: "embedding aembedding embed",
    Operation.EXECUTE_TOOL: "tool tool_call",
    Operation.RETRIEVAL: "retrieve vector_db_retrieve",
    Operation.INVOKE_AGENT: "agent",
    Operation.INVOKE_WORKFLOW: "workflow invoke_graph invoke_swarm",
}
_OPERATIONS = {word: operation for operation, words in _SPELLINGS.items() for word in (operation, *words.split())}
# The conventions name a framework's entry point `invoke_` and anything, such as `invoke_runner`.
_ENTRY_POINT = re.compile(r"invoke_(?!model|llm|chat|endpoint|tool|function)\w+")
# The last resort, for an operation that is not listed above and for the name of a span with few attributes.
_SOUNDS_LIKE_A_CALL = re.compile("llm|chat|complet|generat|inference|predict|converse|invoke_?model|message|respon")
_SOUNDS_LIKE_MORE = re.compile("agent|step|chain|task|flow|session|fetch|prepar|pars|guard|eval|cache")
_MODELS, _PROVIDERS, _RUN_WIDE = names(Use.MODEL), names(Use.PROVIDER), frozenset(names(Use.RUN_WIDE))
_EMBEDDING_MODELS, _EMBEDDINGS = names(Use.EMBEDDING_MODEL), names(Use.EMBEDDINGS_PREFIX)
_ASKED, _DOCUMENTS = names(Use.REQUEST_PREFIX), names(Use.DOCUMENTS_PREFIX)
_FLAT_MESSAGES, _MESSAGES = names(Use.MESSAGES_PREFIX), (attr.GEN_AI_INPUT_MESSAGES, attr.GEN_AI_OUTPUT_MESSAGES)
_ANSWERED = (*names(Use.USAGE_PREFIX), *_MESSAGES, *_FLAT_MESSAGES)


def speaks_gen_ai(record: Record) -> bool:
    if any(key.startswith("gen_ai.") and key not in _RUN_WIDE for key in record.attributes):
        return True
    if record.message.dropped_attributes_count and _has(record, _FLAT_MESSAGES):
        return True
    if not isinstance(record.message, Span):
        return log_name(record).startswith("gen_ai.")
    events = (event.name for event in record.message.events)
    return any(name.startswith("gen_ai.") and name != attr.GEN_AI_EVALUATION_RESULT for name in events)


def carries_new_scores(record: Record) -> bool:
    """True if the app put evaluation events on the span. The sidecar's own events come with `spansieve.*` keys."""
    return isinstance(record.message, Span) and bool(record.evaluations()) and not record.keys("spansieve.")


def operation(record: Record, dialects: list[Dialect]) -> str | None:
    """The span's standard operation, or None if the span is not a call, a retrieval or an agent."""
    if any(dialect.not_a_call(record) for dialect in dialects if dialect.not_a_call):
        return None
    sent = record.attributes.get(attr.GEN_AI_OPERATION_NAME)
    standard = _OPERATIONS.get(sent.lower()) if isinstance(sent, str) else None
    named = [found for dialect in dialects if (found := dialect.operation(record)) is not None]
    if standard == Operation.EMBEDDINGS and Operation.RETRIEVAL in named:  # LangSmith calls retrievals "embeddings"
        return Operation.RETRIEVAL
    if standard and KINDS.get(standard) is Kind.MODEL and not named and _is_other_work(record) and not _serves(record):
        return None
    if standard or named:
        return standard or next(filter(None, named), None)
    if isinstance(sent, str) and _ENTRY_POINT.fullmatch(sent):
        return Operation.INVOKE_AGENT
    if sent:
        return Operation.CHAT if _sounds_like_a_call(str(sent)) and _has(record, _MODELS) else None
    return _inferred(record)


def _inferred(record: Record) -> str | None:
    """Guesses the operation, for older libraries and for spans that lost it to the SDK's limit on attributes."""
    keys = record.attributes.keys()
    was_cut = record.message.dropped_attributes_count > 0
    if not keys.isdisjoint(_EMBEDDING_MODELS) or (was_cut and _has(record, _EMBEDDINGS)):
        return Operation.EMBEDDINGS
    if attr.GEN_AI_TOOL_NAME in keys and not _has(record, _ANSWERED):
        return Operation.EXECUTE_TOOL
    if not keys.isdisjoint(_MODELS):
        return Operation.CHAT if _calls_its_model(record) else None
    if attr.GEN_AI_TOOL_NAME in keys:
        return Operation.EXECUTE_TOOL
    if was_cut and _has(record, _DOCUMENTS):
        return Operation.RETRIEVAL
    return Operation.CHAT if was_cut and _has(record, (*_FLAT_MESSAGES, *_MESSAGES)) else None


def _calls_its_model(record: Record) -> bool:
    """Baggage can copy the model and provider to every span of a request, so those keys alone do not prove a call."""
    if _has(record, _ANSWERED):
        return True
    if _is_other_work(record) or record.span.kind == Span.SPAN_KIND_SERVER:
        return False
    if _has(record, _PROVIDERS) and (record.failed or record.span.kind == Span.SPAN_KIND_CLIENT):
        return True
    asked = {key for key in record.attributes if key.startswith(_ASKED)}
    says_more = bool(asked.difference(_MODELS, _PROVIDERS, _RUN_WIDE))
    return says_more or _has_messages_as_events(record) or _sounds_like_a_call(record.span.name)


def _serves(record: Record) -> bool:
    """A gateway may record the call on its HTTP server span. If the call failed, that span has no usage or answer."""
    return record.failed and record.span.kind == Span.SPAN_KIND_SERVER


def _has_messages_as_events(record: Record) -> bool:
    return any(event.name.startswith("gen_ai.") for event in record.span.events)


def _is_other_work(record: Record) -> bool:
    return not record.attributes.keys().isdisjoint(OTHER_WORK_KEYS) and not _has(record, _ANSWERED)


def _sounds_like_a_call(name: str) -> bool:
    name = name[:MAX_NAME_CHARS].lower()
    return bool(_SOUNDS_LIKE_A_CALL.search(name)) and not _SOUNDS_LIKE_MORE.search(name)


def _has(record: Record, prefixes: tuple[str, ...]) -> bool:
    return any(key.startswith(prefixes) for key in record.attributes)
