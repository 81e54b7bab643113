"""Langfuse's SDKs."""

from datetime import datetime
from typing import Any

from spansieve.normalise import payloads
from spansieve.normalise.mapping import Advice, AttributeMapping, Dialect, Holds, Json, Use
from spansieve_model import Record
from spansieve_semconv import attributes as attr
from spansieve_semconv.enums import Operation

_OWN = "langfuse.observation."
_KIND = f"{_OWN}type"


def _time_to_first_chunk(record: Record) -> float | None:
    if f"{_OWN}completion_start_time" not in record.attributes:
        return None
    time = datetime.fromisoformat(record.parsed(f"{_OWN}completion_start_time"))
    # Without a zone the time is the app's local one, which is not known here.
    return round(time.timestamp() - record.start_time / 1e9, 6) if time.tzinfo else None


def _failed(record: Record) -> bool:
    return record.attributes.get(f"{_OWN}level") == "ERROR" or payloads.tool_message_failed(f"{_OWN}output")(record)


def _total(costs: Any) -> Any:
    return costs["total"] if "total" in costs else sum(costs.values())


DIALECT = Dialect(
    signature_keys=frozenset({_KIND, f"{_OWN}input", f"{_OWN}output", "langfuse.trace.input", "langfuse.trace.output"}),
    context=frozenset({"langfuse.user.id", "langfuse.session.id", f"{_OWN}prompt.name"}),
    operations={_KIND: payloads.COMMON_KINDS | {"generation": Operation.CHAT, "agent": Operation.INVOKE_AGENT}},
    mappings=(
        AttributeMapping(attr.GEN_AI_RESPONSE_MODEL, f"{_OWN}model.name"),
        AttributeMapping(attr.GEN_AI_RESPONSE_FINISH_REASONS, f"{_OWN}metadata.finish_reason"),
        AttributeMapping(attr.GEN_AI_RESPONSE_TIME_TO_FIRST_CHUNK, _time_to_first_chunk),
        AttributeMapping(attr.GEN_AI_PROMPT_NAME, f"{_OWN}prompt.name"),
        AttributeMapping(attr.GEN_AI_PROMPT_VERSION, f"{_OWN}prompt.version"),
        AttributeMapping(attr.GEN_AI_AGENT_NAME, payloads.span_name),
        AttributeMapping(attr.GEN_AI_CONVERSATION_ID, attr.SESSION_ID, "langfuse.session.id"),
        AttributeMapping(attr.USER_ID, "langfuse.user.id"),
        *payloads.metadata(lambda name: Json(f"{_OWN}metadata.{name}")),
        *payloads.token_counts(Json(f"{_OWN}usage_details")),
        AttributeMapping(attr.SPANSIEVE_COST_REPORTED_USD, Json(f"{_OWN}cost_details"), via=_total),
        *payloads.parameters(Json(f"{_OWN}model.parameters")),
        *payloads.input_and_output(f"{_OWN}input", f"{_OWN}output"),
    ),
    failed=_failed,
    content={Holds.ANYTHING: "langfuse.(observation|trace).(in|out)put"},
    metadata=f"""langfuse.(environment|release) {_OWN}(type|level|model.name|prompt.(name|version))
        {_OWN}(completion_start_time|usage_details|cost_details)""",
    names={Use.HISTORY: f"{_OWN}input"},
    advice=Advice(no_content="To record it, give the generation its `input` and `output`."),
)
