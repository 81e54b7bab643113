import pytest

from spansieve_model.signals import LOGS
from support.conversations import replay, written
from support.otlp import by_id, logs, message, span, traces
from support.runs import flags, scored
from support.sidecar import sieve


def test_flags_are_the_same_in_every_content_mode():
    spans = [each for _, _, said in written() for each in replay(said)]

    def found(content):
        return {span_id: flags(each) for span_id, each in by_id(*sieve(traces(*spans), content=content)).items()}

    masked = found("mask")
    assert masked == found("hash") == found("drop")
    assert len(masked) == len(spans) and {"unbacked_claim", "unresolved_error"} <= set().union(*masked.values())


@pytest.mark.parametrize(
    "sent",
    [
        {
            "openinference.span.kind": "LLM",
            "llm.input_messages.0.message.role": "user",
            "llm.input_messages.0.message.content": "Where is my parcel?",
            "llm.output_messages.0.message.role": "assistant",
            "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "track",
            "llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments": '{"id": "ORD-55102"}',
        },
        {
            "llm.request.type": "chat",
            "gen_ai.prompt.0.role": "user",
            "gen_ai.prompt.0.content": "Where is my parcel?",
            "gen_ai.completion.0.role": "assistant",
            "gen_ai.completion.0.tool_calls.0.name": "track",
            "gen_ai.completion.0.tool_calls.0.arguments": '{"id": "ORD-55102"}',
        },
    ],
    ids=["openinference", "openllmetry"],
)
def test_other_dialects_are_judged_too(sent):
    assert flags(scored(span("chat", sent))) == {"unsourced_argument"}


def test_a_claim_in_a_log_record_is_flagged_there():
    content = {
        "gen_ai.operation.name": "chat",
        "gen_ai.input.messages": [message("user", "Refund me.")],
        "gen_ai.output.messages": [message("assistant", "I've refunded you.")],
    }
    record = next(LOGS.items(logs(None, content, event_name="gen_ai.client.inference.operation.details")))

    assert flags(scored(record)) == {"unbacked_claim"}
