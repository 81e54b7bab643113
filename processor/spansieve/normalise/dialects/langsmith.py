"""LangSmith's OpenTelemetry export."""

from spansieve.normalise import events, payloads
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Json, Use
from spansieve.normalise.shapes import tools
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_KIND = "langsmith.span.kind"
_tool_failed = payloads.tool_message_failed("gen_ai.completion")

DIALECT = Dialect(
    signature_keys=frozenset({_KIND}),
    operations={_KIND: payloads.COMMON_KINDS | {"llm": Operation.CHAT}},
    mappings=(
        AttributeMapping(attr.GEN_AI_TOOL_NAME, "langsmith.trace.name"),
        AttributeMapping(attr.GEN_AI_REQUEST_STREAM, "langsmith.request.streaming"),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, events.first_chunk("new_token")),
        *payloads.metadata("langsmith.metadata.{}".format),
        *payloads.token_counts(Json("langsmith.metadata.usage_metadata")),
        *payloads.input_and_output("gen_ai.prompt", "gen_ai.completion", tools.output),
    ),
    # LangSmith can give the status OK to a run that raised an exception.
    failed=lambda record: events.exception_type(record) is not None or _tool_failed(record),
    metadata=f"{_KIND} langsmith.trace.(name|session_name) langsmith.metadata.ls_(provider|model_name|model_type)",
    names={Use.FRAMEWORK_PREFIX: _KIND},
    advice=Advice(no_content="To record it, unset LANGSMITH_HIDE_INPUTS and LANGSMITH_HIDE_OUTPUTS."),
)
