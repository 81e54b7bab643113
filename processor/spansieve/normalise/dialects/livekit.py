"""LiveKit Agents. Newer versions put "pii." into the keys that hold content."""

from spansieve.normalise import payloads
from spansieve.normalise.mapping import AttributeMapping, Dialect, Holds, Json
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_TOOL, _REALTIME, _METRICS = "lk.function_tool.name", "lk.realtime_model_metrics", "lk.llm_metrics"


def _content(name: str) -> tuple[str, str]:
    return f"lk.pii.{name}", f"lk.{name}"


DIALECT = Dialect(
    signature_keys=frozenset({_TOOL, _REALTIME, _METRICS}),
    implies=lambda record: Operation.EXECUTE_TOOL if _TOOL in record else None,
    mappings=(
        *payloads.token_counts(Json(_REALTIME), Json(_METRICS)),
        AttributeMapping(attr.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS, Json(_METRICS, "prompt_cached_tokens")),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, Json(_REALTIME, "ttft"), Json(_METRICS, "ttft")),
        AttributeMapping(attr.GEN_AI_TOOL_NAME, _TOOL),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ID, "lk.function_tool.id"),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_ARGUMENTS, *_content("function_tool.arguments")),
        AttributeMapping(attr.GEN_AI_TOOL_CALL_RESULT, *_content("function_tool.output")),
    ),
    failed=lambda record: record.attributes.get("lk.function_tool.is_error") is True,
    content={
        Holds.SYSTEM: "lk.(pii.)?instructions",
        Holds.INPUT: "lk.(pii.)?user_(input|transcript)",
        Holds.OUTPUT: "lk.(pii.)?(response.text|input_text)",  # the input of speech synthesis is the answer
        Holds.ARGUMENTS: "lk.(pii.)?(function_tool.arguments|response.function_calls)",
        Holds.RESULTS: "lk.(pii.)?function_tool.output",
        Holds.HISTORY: "lk.(pii.)?chat_ctx",
    },
    metadata="lk.(function_tool.(id|name)|function_tools|agent_(label|name)|speech_id)",
    identifiers="lk.(function_tool.name|function_tools|agent_(label|name))",
    user_ids="lk.(pii.)?participant_identity",
)
