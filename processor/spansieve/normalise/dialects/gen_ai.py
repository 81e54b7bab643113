"""Older and unofficial spellings of the `gen_ai.*` keys, and messages sent as events. Many libraries share them."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.normalise import events, payloads
from spansieve.normalise.dialects import logfire
from spansieve.normalise.mapping import ANY_KIND, AttributeMapping, Dialect, Flat, Holds, Json, Source, Use
from spansieve.normalise.shapes import hosted_tools, parts
from spansieve_model import Kind, Record, values
from spansieve_model.json_values import Object, dig, first, listed, open_json
from spansieve_model.placeholders import is_hidden
from spansieve_model.record import MEDIA_TOKENS
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

HISTORY_EVENTS = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}
_ROLES = HISTORY_EVENTS | {"gen_ai.developer.message": "developer"}
_CHOICE, _DETAILS = "gen_ai.choice", "gen_ai.client.inference.operation.details"
CALL_EVENTS = frozenset({*_ROLES, _CHOICE, _DETAILS})  # each holds one message of a model call, or the call's details
_in_event = partial(events.attribute, names=(_DETAILS, "gen_ai.content.prompt", "gen_ai.content.completion"))
_BLOCK_KEYS = ("text", "json", "type", "toolUse", "toolResult", "reasoningContent", "image", "document")
# What follows the prefix in the keys of flattened messages, where they hold no content.
MESSAGE_METADATA = "#.(*.)?(role|finish_reason|tool_call_id|tool_call.id|function.name)"
_OUTPUT_TYPES = {"json_object": "json", "json_schema": "json", "text": "text"}


def _usage(*names: str) -> list[str]:
    return [f"gen_ai.usage.{name}" for name in names]


def _media(medium: str) -> list[AttributeMapping]:
    names = (
        (f"details.input_{medium}_tokens", f"details.{medium}_prompt_tokens", f"input_{medium}_tokens"),
        (f"details.cache_{medium}_read_tokens", f"details.{medium}_cache_tokens"),
        (f"details.output_{medium}_tokens", f"details.{medium}_candidates_tokens", f"output_{medium}_tokens"),
    )
    return [
        AttributeMapping(key, *_usage(*spellings)) for key, spellings in zip(MEDIA_TOKENS[medium], names, strict=True)
    ]


def _amount(record: Record) -> object:
    in_dollars = record.attributes.get("gen_ai.usage.cost.currency", "USD") == "USD"
    return record.attributes.get("gen_ai.usage.cost.amount") if in_dollars else None


def _billed_amount(record: Record) -> object:
    return _amount(record) if record.attributes.get("gen_ai.usage.cost.source") == "provider" else None


def _tier(*names: str, served: bool) -> Source:
    """Libraries put a tier under many prefixes, or none. Only one that names the response or usage means "served"."""
    endings, any_name = tuple(f".{name}" for name in names), re.compile("|".join(names))

    def read(record: Record) -> object:
        if not any_name.search(" ".join(record.attributes)):  # few spans have one, and this is quicker
            return None
        keys = [key for key in record.attributes if key.endswith(endings) or key in names]
        return first(record.attributes, *(key for key in keys if ("response" in key or "usage" in key) == served))

    return read


def _hosted_calls(tool: str) -> Source:
    return lambda record: hosted_tools.in_messages(tool, record.parsed(attr.GEN_AI_OUTPUT_MESSAGES))


def _server(record: Record) -> str:
    host, port = record.text(attr.SERVER_ADDRESS), record.text(attr.SERVER_PORT)
    if not port or "/" in host or host.count(":") == 1:  # some libraries put the port, or the whole URL, in the address
        return host
    return f"[{host.strip('[]')}]:{port}" if ":" in host else f"{host}:{port}"


def _failed(record: Record) -> bool:
    if record.kind is Kind.TOOL:
        return record.text(attr.PROCESS_EXIT_CODE) not in ("", "0")
    return record.kind is Kind.MODEL and record.text(attr.GEN_AI_RESPONSE_STATUS) == "failed"


def _span_name(record: Record) -> str:
    return payloads.span_name(record).removeprefix(Operation.EXECUTE_TOOL).strip()


def _input_events(record: Record) -> list[Object] | None:
    return [_message(_ROLES[name], body) for name, body in _bodies(record) if name in _ROLES] or None


def _choices(record: Record) -> list[Object] | None:
    found = []
    for name, body in _bodies(record):
        if name == _CHOICE:
            inner = _blocks(first(body, "message", "content"))
            message = _message("assistant", inner if isinstance(inner, dict) else {"content": inner})
            found.append(message | {"finish_reason": body.get("finish_reason")})
    return found or None


def _tool_arguments(record: Record) -> Any:
    """Strands records a tool's arguments as a tool message, and its result as a choice."""
    return first(next((body for name, body in _bodies(record) if _ROLES.get(name) == "tool"), None), "content")


def _tool_result(record: Record) -> Any:
    answer = dig(_choices(record), 0, "content")
    return parts.tool_output(answer or dig(_in_event(attr.GEN_AI_OUTPUT_MESSAGES)(record), 0, "parts", 0, "response"))


def _bodies(record: Record) -> Iterator[tuple[str, Object]]:
    message = record.message
    if not isinstance(message, Span):
        name = events.log_name(record)
        if (name in _ROLES or name == _CHOICE) and (body := values.read(message.body)) and not is_hidden(body):
            opened = open_json(body)
            yield name, opened if isinstance(opened, dict) else {"content": body}
        return
    for event in message.events:
        if event.name in _ROLES or event.name == _CHOICE:
            body = values.read_pairs(event.attributes)
            inner = open_json(body.get("gen_ai.event.content"))  # Azure's SDKs and Semantic Kernel
            yield event.name, inner if isinstance(inner, dict) else body
    yield from ((str(body.get(events.EVENT_NAME)), body) for body in logfire.message_events(record))


def _message(role: str, body: Object) -> Object:
    content = _blocks(body.get("content"))
    if isinstance(content, dict) and "parts" in content:  # Gemini's own message
        return {"role": role} | content
    return {"role": role} | body | {"content": content}


def _blocks(content: Any) -> Any:
    """Span events hold only scalars, so a message or its content blocks come as JSON. Other JSON is just text."""
    opened = open_json(content)
    if isinstance(opened, dict) and "role" in opened:
        return opened
    is_blocks = isinstance(opened, list) and all(first(each, *_BLOCK_KEYS) is not None for each in opened)
    return opened if is_blocks else content


DIALECT = Dialect(
    mappings=(
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, "gen_ai.system"),
        AttributeMapping(attr.GEN_AI_USAGE_INPUT_TOKENS, *_usage("prompt_tokens"), on=ANY_KIND),
        AttributeMapping(attr.GEN_AI_USAGE_OUTPUT_TOKENS, *_usage("completion_tokens"), on=ANY_KIND),
        AttributeMapping(
            attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
            *_usage("cache_read_input_tokens", "cached_tokens", "input_tokens.cached"),
            *_usage("prompt_tokens_details.cached_tokens", "details.cache_read_tokens"),
            *_usage("cache_read_tokens", "cached_input_tokens", "input_tokens_details.cached_tokens"),
            *_usage("details.cache_read_input_tokens", "details.cached_tokens", "details.cached_content_tokens"),
            *_usage("input_cached_tokens"),
        ),
        AttributeMapping(
            attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS,
            *_usage("cache_creation.input_tokens", "cache_creation_input_tokens", "cache_write_input_tokens"),
            *_usage("prompt_tokens_details.cache_creation_tokens", "details.cache_write_tokens"),
            *_usage("cache_write_tokens", "cache_creation_tokens", "input_tokens.cache_write"),
            *_usage("details.cache_creation_input_tokens"),
        ),
        AttributeMapping(
            attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS,
            *_usage("reasoning_tokens", "completion_tokens_details.reasoning_tokens", "details.reasoning_tokens"),
            *_usage("output_tokens.reasoning", "reasoning_output_tokens", "details.thoughts_tokens"),
        ),
        *(mapping for medium in MEDIA_TOKENS for mapping in _media(medium)),
        AttributeMapping(
            attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS, *_usage("cache_creation.ephemeral_1h_input_tokens")
        ),
        AttributeMapping(attr.SPANSIEVE_COST_BILLED_USD, _billed_amount),
        AttributeMapping(
            attr.SPANSIEVE_COST_REPORTED_USD,
            attr.SPANSIEVE_COST_BILLED_USD,
            *_usage("cost", "total_cost"),
            "operation.cost",
            _amount,
        ),
        AttributeMapping(attr.SPANSIEVE_COST_REQUEST_SERVICE_TIER, _tier("service_tier", "serviceTier", served=False)),
        AttributeMapping(attr.SPANSIEVE_COST_RESPONSE_SERVICE_TIER, _tier("service_tier", "serviceTier", served=True)),
        AttributeMapping(attr.SPANSIEVE_COST_REQUEST_SPEED, _tier("speed", served=False)),
        AttributeMapping(attr.SPANSIEVE_COST_RESPONSE_SPEED, _tier("speed", served=True)),
        AttributeMapping(
            attr.SPANSIEVE_COST_WEB_SEARCHES,
            *_usage("server_tool_use.web_search_requests", "details.web_search_requests", "web_search_requests"),
        ),
        AttributeMapping(attr.GEN_AI_REQUEST_SEED, "gen_ai.openai.request.seed"),
        AttributeMapping(attr.GEN_AI_REQUEST_STREAM, "gen_ai.is_streaming", "gen_ai.request.is_stream"),
        AttributeMapping(attr.GEN_AI_OUTPUT_TYPE, "gen_ai.openai.request.response_format", via=_OUTPUT_TYPES.get),
        AttributeMapping(
            attr.GEN_AI_RESPONSE_FINISH_REASONS,
            "gen_ai.response.finish_reason",
            "gen_ai.response.stop_reason",
            "gen_ai.completion.0.finish_reason",
            "anthropic.message.stop_reason",
            lambda record: [each["finish_reason"] for each in listed(_choices(record))],
            via=lambda value: value.split(",") if isinstance(value, str) and "[" not in value else value,
        ),
        AttributeMapping(
            attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK,
            "gen_ai.client.operation.time_to_first_chunk",
            events.first_chunk("gen_ai.content.completion.chunk", "llm.content.completion.chunk"),
        ),
        AttributeMapping(
            attr.GEN_AI_INPUT_MESSAGES,
            Flat("gen_ai.prompt"),
            _in_event(attr.GEN_AI_INPUT_MESSAGES),
            _input_events,
            Json("gen_ai.prompt"),
            _in_event("gen_ai.prompt"),
        ),
        AttributeMapping(
            attr.GEN_AI_OUTPUT_MESSAGES,
            Flat("gen_ai.completion"),
            _in_event(attr.GEN_AI_OUTPUT_MESSAGES),
            _choices,
            Json("gen_ai.completion"),
            _in_event("gen_ai.completion"),
        ),
        AttributeMapping(attr.GEN_AI_SYSTEM_INSTRUCTIONS, _in_event(attr.GEN_AI_SYSTEM_INSTRUCTIONS)),
        AttributeMapping(attr.GEN_AI_TOOL_DEFINITIONS, _in_event(attr.GEN_AI_TOOL_DEFINITIONS)),
        AttributeMapping(attr.GEN_AI_PROMPT_VARIABLES, Flat("gen_ai.prompt.variable").fields),
        # Some libraries keep only the name of the model that answered.
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, attr.GEN_AI_RESPONSE_MODEL),
        # These read the messages and the model, which are set by now.
        *(AttributeMapping(target, _hosted_calls(tool)) for target, tool in payloads.HOSTED_TOOLS.items()),
        AttributeMapping(
            attr.SPANSIEVE_COST_SELF_HOSTED,
            payloads.at_local_runner(_server),
            payloads.at_local_runner("gen_ai.openai.api_base"),
            payloads.at_local_runner(attr.GEN_AI_PROVIDER_NAME),  # LiveKit names a provider by its address
        ),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, _span_name),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "gen_ai.tool.call_id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "gen_ai.tool.args", "gen_ai.tool.input", _tool_arguments),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, "gen_ai.tool.result", "gen_ai.tool.output", _tool_result),
        AttributeMapping(attr.GEN_AI_RETRIEVAL_QUERY_TEXT, "gen_ai.retrieval.query"),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, "gen_ai.workflow.name"),
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, attr.SESSION_ID, "gen_ai.session.id"),
        AttributeMapping(attr.USER_ID, "enduser.id", "gen_ai.user.id", "gen_ai.user", "gen_ai.request.user"),
    ),
    failed=_failed,
    content={
        Holds.ARGUMENTS: "gen_ai.(prompt|completion).#.*.arguments",
        Holds.OUTPUT: "gen_ai.completion.#.*",
        Holds.HISTORY: "gen_ai.prompt.#.*",
        Holds.ANYTHING: "gen_ai.(prompt|completion)",
    },
    metadata=f"""gen_ai.(system|user|is_streaming|serialized.name|agent.call.id|aggregated_usage.*) finish_reason
        gen_ai.task.(name|id|parent.id|kind|status) gen_ai.(prompt|completion).{MESSAGE_METADATA}
        (gen_ai.)?(openai.)?(request|response).(system_fingerprint|service_tier)""",
    identifiers="gen_ai.system gen_ai.aggregated_usage.*",
    user_ids="gen_ai(.request|.openai.request)?.user",
    names={
        Use.PROVIDER: "gen_ai.system",
        Use.RUN_WIDE: "gen_ai.workflow.name",
        Use.MESSAGES_PREFIX: "gen_ai.completion. gen_ai.prompt.0.",
        Use.TOTAL_TOKENS: "gen_ai.usage.total_tokens",
        Use.HISTORY: "gen_ai.prompt",
        Use.FLAT_HISTORY: "gen_ai.prompt",
    },
)
