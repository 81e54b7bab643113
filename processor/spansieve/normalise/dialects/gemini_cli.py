"""Google's Gemini CLI. Only its logs count cached and thinking tokens."""

from typing import Any

from spansieve.normalise import events, payloads
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Holds, Json, Use
from spansieve_model import Kind, Record
from spansieve_model.json_values import as_text, dig, listed, objects
from spansieve_model.kind import CALLS, Role
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_OWN = "gemini_cli."
_PROMPT = f"{_OWN}user_prompt"
_LOGGED = {
    _PROMPT: Operation.INVOKE_AGENT,
    f"{_OWN}api_response": Operation.CHAT,
    f"{_OWN}api_error": Operation.CHAT,
    f"{_OWN}tool_call": Operation.EXECUTE_TOOL,
}


def _is_own(record: Record) -> bool:
    return record.attributes.get(attr.GEN_AI_AGENT_NAME) == "gemini-cli" or events.own_name(record).startswith(_OWN)


def _role(record: Record) -> Role:
    if record.kind in CALLS:
        return Role.LOGGED
    return {_PROMPT: Role.PROMPT, "user_prompt": Role.TURN}.get(events.own_name(record), Role.NONE)


def _repair(record: Record) -> None:
    if record.kind is Kind.MODEL:
        # It sends a turn's id as the prompt's name, which would create a metric series for every turn.
        record.put("prompt_id", record.take([attr.GEN_AI_PROMPT_NAME]).get(attr.GEN_AI_PROMPT_NAME))
        if answer := _joined(record.parsed(attr.GEN_AI_OUTPUT_MESSAGES)):
            record.replace(attr.GEN_AI_OUTPUT_MESSAGES, as_text(answer))


def _joined(chunks: Any) -> list[Any] | None:
    """It records each chunk of a streamed answer as a message, or as a response, of its own."""
    parts: list[Any] = []
    for chunk in objects(listed(chunks)):
        for part in objects(chunk.get("parts") or dig(chunk, "candidates", 0, "content", "parts")):
            last = parts[-1] if parts and parts[-1].get("thought") == part.get("thought") else {}
            if isinstance(last.get("text"), str) and isinstance(part.get("text"), str):
                last["text"] += part["text"]
            else:
                parts.append(dict(part))
    return [{"role": "model", "parts": parts}] if parts else None


def _failed(record: Record) -> bool:
    outcome = record.parsed(attr.GEN_AI_OUTPUT_MESSAGES) if record.kind is Kind.TOOL else None
    if dig(outcome, "status") == "error" or dig(outcome, "response", "data", "isError") is True:
        return True
    if dig(record.parsed("metadata"), "isError") is True:
        return True
    return payloads.is_false(record, "success") or events.own_name(record) == f"{_OWN}api_error"


DIALECT = Dialect(
    signature_keys=frozenset({attr.GEN_AI_AGENT_NAME, "event.name"}),
    confirms=_is_own,
    operations={attr.GEN_AI_OPERATION_NAME: dict.fromkeys(("user_prompt", "agent_call"), Operation.INVOKE_AGENT)},
    implies=lambda record: _LOGGED.get(events.own_name(record)),
    logged_calls=tuple(_LOGGED),
    role=_role,
    mappings=(
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, "model"),
        AttributeMapping(attr.GEN_AI_USAGE_INPUT_TOKENS, "input_token_count"),
        AttributeMapping(
            attr.GEN_AI_USAGE_OUTPUT_TOKENS, payloads.summed("output_token_count", "thoughts_token_count")
        ),
        AttributeMapping(attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, "cached_content_token_count"),
        AttributeMapping(attr.GEN_AI_USAGE_REASONING_OUTPUT_TOKENS, "thoughts_token_count"),
        AttributeMapping(attr.GEN_AI_RESPONSE_FINISH_REASONS, "finish_reasons"),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, lambda _: "gemini-cli"),
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, "prompt", on={Kind.AGENT}),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, Json("response_text"), via=_joined),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "function_name"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, "function_args", Json(attr.GEN_AI_INPUT_MESSAGES, "args")),
        AttributeMapping(
            attr.GEN_AI_TOOL_CALL_RESULT,
            Json(attr.GEN_AI_OUTPUT_MESSAGES, "response", "responseParts", 0, "functionResponse", "response", "output"),
            Json(attr.GEN_AI_OUTPUT_MESSAGES, "response", "resultDisplay"),
        ),
    ),
    repair=_repair,
    failed=_failed,
    content={Holds.HISTORY: "request_text", Holds.ANSWER: "response_text", Holds.ARGUMENTS: "function_args"},
    metadata="model function_name prompt_id finish_reasons auth_type tool_type error_type gen_ai.tool.call_id",
    identifiers="function_name auth_type tool_type error_type",
    user_ids="installation.id",
    names={
        Use.DURATION_MS: "duration_ms",
        Use.ERROR_MESSAGE: "error error.message",
        Use.TURN_ID: "prompt_id",
        Use.SESSION_ID: f"{attr.SESSION_ID} {attr.GEN_AI_CONVERSATION_ID}",
    },
    advice=Advice(
        no_content="Gemini CLI records little by default. docs/guides/first-trace.md has its settings.",
        no_cache_count="Gemini CLI counts cached tokens only in its logs, so send those too.",
    ),
)
