"""Attribute mappings that many dialects share: for a provider's request, response or usage, and for app metadata."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spansieve.normalise.convert import count
from spansieve.normalise.local_runners import is_local_runner
from spansieve.normalise.mapping import AttributeMapping, Json, Source
from spansieve.normalise.shapes import documents, hosted_tools, tools, usage
from spansieve.normalise.shapes.messages import finish_reason
from spansieve_model import Kind, Record
from spansieve_model.attributes import MAX_NAME_CHARS
from spansieve_model.json_values import dig, first, listed
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

# What most libraries call these kinds of span.
COMMON_KINDS = {"embedding": Operation.EMBEDDINGS, "tool": Operation.EXECUTE_TOOL, "retriever": Operation.RETRIEVAL}
PARAMETERS = {
    attr.GEN_AI_REQUEST_MODEL: ("model", "model_name", "modelId", "model_id"),
    attr.GEN_AI_REQUEST_MAX_TOKENS: (
        *("max_tokens", "max_completion_tokens", "max_output_tokens"),
        *("maxTokens", "maxOutputTokens"),
    ),
    attr.GEN_AI_REQUEST_TEMPERATURE: ("temperature",),
    attr.GEN_AI_REQUEST_TOP_P: ("top_p", "topP"),
    attr.GEN_AI_REQUEST_TOP_K: ("top_k", "topK"),
    attr.GEN_AI_REQUEST_FREQUENCY_PENALTY: ("frequency_penalty", "frequencyPenalty"),
    attr.GEN_AI_REQUEST_PRESENCE_PENALTY: ("presence_penalty", "presencePenalty"),
    attr.GEN_AI_REQUEST_SEED: ("seed",),
    attr.GEN_AI_REQUEST_CHOICE_COUNT: ("n", "candidate_count"),
    attr.GEN_AI_REQUEST_STOP_SEQUENCES: ("stop", "stop_sequences", "stopSequences"),
    attr.GEN_AI_REQUEST_STREAM: ("stream",),
}
_REQUEST = PARAMETERS | {
    attr.GEN_AI_SYSTEM_INSTRUCTIONS: ("system", "instructions", "system_instruction", "systemInstruction"),
    attr.GEN_AI_TOOL_DEFINITIONS: ("tools", "functions"),
    attr.USER_ID: ("user", "safety_identifier"),
    attr.SPANSIEVE_COST_REQUEST_SERVICE_TIER: ("service_tier", "serviceTier"),
    attr.SPANSIEVE_COST_REQUEST_SPEED: ("speed",),
}
HOSTED_TOOLS = {
    attr.SPANSIEVE_COST_WEB_SEARCHES: hosted_tools.WEB_SEARCH,
    attr.SPANSIEVE_COST_FILE_SEARCHES: hosted_tools.FILE_SEARCH,
}
_SECTIONS = ("config", "generationConfig", "generation_config", "inferenceConfig", "toolConfig", "extra_body")
_METADATA = {
    attr.USER_ID: ("user_id", "userId"),
    attr.GEN_AI_CONVERSATION_ID: ("session_id", "sessionId", "conversation_id", "conversationId", "thread_id"),
    attr.GEN_AI_PROMPT_NAME: ("prompt_name", "promptName"),
    attr.GEN_AI_PROMPT_VERSION: ("prompt_version", "promptVersion"),
}
METADATA_NAMES = tuple(name for names in _METADATA.values() for name in names)
_LANGCHAIN = {
    attr.GEN_AI_REQUEST_MODEL: ("ls_model_name",),
    attr.GEN_AI_PROVIDER_NAME: ("ls_provider",),
    attr.GEN_AI_TOOL_CALL_ID: ("lc_tool_call_id",),
}


def parameters(*sources: Source) -> tuple[AttributeMapping, ...]:
    """Mappings for everything in a request except its messages."""
    return tuple(
        AttributeMapping(target, *sources, via=_setting(names), on={Kind.MODEL}) for target, names in _REQUEST.items()
    )


def request(*sources: Source) -> tuple[AttributeMapping, ...]:
    return AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, *sources, via=_unless_arguments), *parameters(*sources)


def response(*sources: Source) -> tuple[AttributeMapping, ...]:
    return (
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, *sources),
        AttributeMapping(attr.GEN_AI_RESPONSE_ID, *sources, via=_about("id", "response_id", "responseId")),
        AttributeMapping(attr.GEN_AI_RESPONSE_MODEL, *sources, via=_about("model", "model_version", "modelVersion")),
        AttributeMapping(attr.GEN_AI_RESPONSE_FINISH_REASONS, *sources, via=_finish_reasons),
        AttributeMapping(attr.SPANSIEVE_COST_RESPONSE_SERVICE_TIER, *sources, via=usage.served_tier),
        *token_counts(*sources, within=usage.in_response),
        *(
            AttributeMapping(target, *sources, via=partial(hosted_tools.in_response, tool))
            for target, tool in HOSTED_TOOLS.items()
        ),
    )


def token_counts(*sources: Source, within: Callable[[Any], Any] = lambda value: value) -> tuple[AttributeMapping, ...]:
    """Mappings for a provider's usage object. Libraries lose tokens when they copy it, so its higher counts win."""

    def mapping(target: str, read: usage.Reader) -> AttributeMapping:
        def via(value: Any) -> Any:
            return read(found) if (found := within(value)) else None

        return AttributeMapping(target, *sources, via=via, raises=target in usage.COUNTS)

    return tuple(mapping(target, read) for target, read in (usage.COUNTS | usage.TERMS).items())


def at_local_runner(address: Source) -> Source:
    """A source that says whether the call went to a local runner. `address` gives a URL or `host:port`."""

    def read(record: Record) -> bool:
        found = record.attributes.get(address) if isinstance(address, str) else address(record)
        model = record.text(attr.GEN_AI_RESPONSE_MODEL) or record.text(attr.GEN_AI_REQUEST_MODEL)
        return isinstance(found, str) and is_local_runner(found[:MAX_NAME_CHARS], model)

    return read


def input_and_output(
    input_key: str, output_key: str, result: Callable[[Any], Any] = tools.result
) -> tuple[AttributeMapping, ...]:
    """For a library that records every kind of span's input and output under the same two keys."""
    return (
        *request(Json(input_key)),
        *response(Json(output_key)),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, input_key, via=tools.arguments),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, output_key, via=result),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, Json(output_key), via=_tool_call_id),
        AttributeMapping(attr.GEN_AI_RETRIEVAL_QUERY_TEXT, Json(input_key), via=documents.query),
        AttributeMapping(attr.GEN_AI_RETRIEVAL_DOCUMENTS, Json(output_key)),
    )


def metadata(source: Callable[[str], Source]) -> tuple[AttributeMapping, ...]:
    """Mappings for the fields that apps and LangChain put in metadata. `source` finds a field by its name."""
    return tuple(AttributeMapping(target, *map(source, names)) for target, names in (_METADATA | _LANGCHAIN).items())


def tool_message_failed(key: str) -> Callable[[Record], bool]:
    """LangChain can turn a tool's exception into a tool message, and then the span's status shows no error."""
    return lambda record: record.kind is Kind.TOOL and dig(tools.tool_message(record.parsed(key)), "status") == "error"


def _setting(names: tuple[str, ...]) -> Callable[[Any], Any]:
    def find(value: Any) -> Any:
        if not isinstance(value, dict):
            return None
        found = first(value, *names)
        if found is None and not value.keys().isdisjoint(_SECTIONS):
            found = next((each for key in _SECTIONS if (each := first(value.get(key), *names)) is not None), None)
        return None if found == [] else found

    return find


def _unless_arguments(value: Any) -> Any:
    """Decorators record a function's `args` and `kwargs`. Only the `kwargs` can be read as a request."""
    return value["kwargs"] if isinstance(value, dict) and value.keys() == {"args", "kwargs"} else value


def _about(*names: str) -> Callable[[Any], Any]:
    def find(value: Any) -> Any:
        # Without a model or usage it is a bare message, whose id is not the response's.
        is_response = first(value, "model", "usage", "usage_metadata", "usageMetadata") is not None
        return first(value if is_response else dig(value, "llm_output"), *names)

    return find


def _finish_reasons(value: Any) -> list[Any]:
    choices = first(value, "choices", "candidates") or dig(value, "generations", 0) or value
    return [finish_reason(each) for each in listed(choices) if isinstance(each, dict)]


def _tool_call_id(value: Any) -> Any:
    return dig(tools.tool_message(value), "tool_call_id")


def summed(whole: str, *parts: str) -> Source:
    """A source that adds `parts` to `whole`, for a library that counts them separately."""

    def read(record: Record) -> int | None:
        found, *beside = (count(record.attributes.get(key)) for key in (whole, *parts))
        return None if found is None else found + sum(filter(None, beside))

    return read


def is_false(record: Record, key: str) -> bool:
    return record.attributes.get(key) in (False, "false")


def span_name(record: Record) -> str:
    return str(getattr(record.message, "name", ""))
