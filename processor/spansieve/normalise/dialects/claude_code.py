"""Claude Code and the Claude Agent SDK. Its spans and its log events have the same bare keys."""

from typing import Any

from spansieve.normalise import events, payloads
from spansieve.normalise.convert import milliseconds
from spansieve.normalise.events import unless_redacted
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Holds, Json, Use
from spansieve_model import Kind, Record
from spansieve_model.json_values import dig
from spansieve_model.kind import CALLS, Role
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_OWN = "claude_code."
_TURN, _PROMPT, _ANSWER = (_OWN + name for name in ("interaction", "user_prompt", "assistant_response"))
_OPERATIONS = {
    **dict.fromkeys((_TURN, _PROMPT), Operation.INVOKE_AGENT),
    **{_OWN + name: Operation.CHAT for name in ("llm_request", "api_request", "api_error", "assistant_response")},
    **{_OWN + name: Operation.EXECUTE_TOOL for name in ("tool", "tool_result")},
}
_ROLES = {_TURN: Role.TURN, _PROMPT: Role.PROMPT, _ANSWER: Role.ANSWER, f"{_OWN}tool.execution": Role.OUTCOME}
_OUTPUT = ("tool.output",)


def _command(record: Record) -> Any:
    """Reads only shell commands. Other tools log few of their arguments, so different calls would look like a loop."""
    command = record.attributes.get("full_command") or dig(record.parsed("tool_parameters"), "full_command")
    return {"command": command} if command else None


def _role(record: Record) -> Role:
    return _ROLES.get(events.own_name(record), Role.LOGGED if record.kind in CALLS else Role.NONE)


DIALECT = Dialect(
    signature_keys=frozenset({"span.type", "event.name", attr.SESSION_ID, "cache_read_tokens", "tool_name"}),
    confirms=lambda record: events.own_name(record).startswith(_OWN),
    implies=lambda record: _OPERATIONS.get(events.own_name(record)),
    logged_calls=(_PROMPT, _ANSWER, *(_OWN + name for name in ("api_request", "api_error", "tool_result"))),
    role=_role,
    mappings=(
        AttributeMapping(attr.GEN_AI_PROVIDER_NAME, "gen_ai.system", lambda _: "anthropic", on={Kind.MODEL}),
        AttributeMapping(attr.GEN_AI_REQUEST_MODEL, "model"),
        AttributeMapping(attr.GEN_AI_RESPONSE_ID, "request_id"),
        AttributeMapping(
            attr.GEN_AI_USAGE_INPUT_TOKENS,
            payloads.summed("input_tokens", "cache_read_tokens", "cache_creation_tokens"),
        ),
        AttributeMapping(attr.GEN_AI_USAGE_OUTPUT_TOKENS, "output_tokens"),
        AttributeMapping(attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, "cache_read_tokens"),
        AttributeMapping(attr.GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS, "cache_creation_tokens"),
        AttributeMapping(attr.SPANSIEVE_COST_CACHE_WRITE_1H_TOKENS, "cache_creation_1h_tokens"),
        AttributeMapping(attr.SPANSIEVE_COST_REPORTED_USD, "cost_usd"),
        AttributeMapping(attr.GEN_AI_RESPONSE_FINISH_REASONS, "stop_reason"),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, "ttft_ms", via=milliseconds),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, lambda _: "claude-code"),
        AttributeMapping(attr.GEN_AI_INPUT_MESSAGES, "user_prompt", "prompt", via=unless_redacted, on={Kind.AGENT}),
        AttributeMapping(attr.GEN_AI_OUTPUT_MESSAGES, "response", via=unless_redacted),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "tool_name", "name"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "tool_use_id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, Json("tool_input"), _command),
        AttributeMapping(
            attr.GEN_AI_TOOL_CALL_RESULT, events.attribute("output", _OUTPUT), events.attribute("content", _OUTPUT)
        ),
    ),
    failed=lambda record: payloads.is_false(record, "success") or events.own_name(record) == f"{_OWN}api_error",
    content={
        Holds.SYSTEM: "system_prompt_preview user_system_prompt",
        Holds.INPUT: "user_prompt",
        Holds.OUTPUT: "response.model_output",
        Holds.ARGUMENTS: "tool_input tool_parameters full_command bash_command",
        Holds.HISTORY: "new_context",
    },
    metadata="""span.type model tool_name tool_use_id (client_)?request_id prompt.id stop_reason success query_source
        event.timestamp terminal.type app.version""",
    identifiers="request_id span.type tool_name tool_use_id query_source terminal.type",
    user_ids="user.account_(uu)?id",
    names={
        Use.DURATION_MS: "duration_ms",
        Use.ERROR_MESSAGE: "error",
        Use.TURN_ID: "prompt.id",
        Use.SESSION_ID: attr.SESSION_ID,
        Use.REQUEST_ID: "request_id",
    },
    advice=Advice(no_content="Claude Code records little by default. docs/guides/first-trace.md has its settings."),
)
