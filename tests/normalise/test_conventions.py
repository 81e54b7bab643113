"""What the GenAI conventions v0.1.0 added, and what backends need of our output."""

import pytest

from spansieve_model import Kind
from support.one_span import processed

MODEL = {"gen_ai.request.model": "gpt-4o"}


@pytest.mark.parametrize(
    ("sent", "written", "kind"),
    [
        ("realtime_inference", "realtime_inference", Kind.MODEL),
        ("invoke_runner", "invoke_agent", Kind.AGENT),
        ("invoke_generate_text", "invoke_agent", Kind.AGENT),
        ("invoke_model", "chat", Kind.MODEL),
        ("search_memory", "search_memory", None),
        ("user_speech", "user_speech", None),
    ],
)
def test_operations(sent, written, kind):
    record = processed(MODEL | {"gen_ai.operation.name": sent})

    assert (record.get("gen_ai.operation.name"), record.counts_as) == (written, kind)


@pytest.mark.parametrize(("code", "failed"), [(2, True), ("1", True), (0, False)])
def test_a_commands_exit_code_decides_whether_its_tool_run_failed(code, failed):
    record = processed({"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "sh", "process.exit.code": code})

    assert record.failed == failed == ("tool_error" in record.flags)


def test_a_response_with_the_status_failed_is_an_error():
    assert processed(MODEL | {"gen_ai.operation.name": "chat", "gen_ai.response.status": "failed"}).failed


def test_a_spoken_answer_is_scored_by_its_transcription():
    parts = [{"type": "transcription", "content": "I cannot help with that."}]

    record = processed(
        {
            "gen_ai.operation.name": "realtime_inference",
            "gen_ai.output.messages": [{"role": "assistant", "parts": parts}],
        }
    )

    assert record.scores["answered"] == 0
    assert record.parsed("gen_ai.output.messages")[0]["parts"] == parts


def test_dropping_content_keeps_the_new_names_and_drops_memories():
    names = {"gen_ai.skill.name": "refunds", "gen_ai.transfer.target.name": "billing"}
    content = {"gen_ai.memory.query.text": "diet", "gen_ai.memory.records": [{"content": "vegan"}]}

    record = processed({"gen_ai.operation.name": "search_memory"} | names | content, content="drop")

    assert {key: record.get(key) for key in names | content if key in record} == names


@pytest.mark.parametrize(("more", "reason"), [({"llm.finish_reason": "end_turn"}, "stop"), ({}, "")])
def test_an_answer_that_we_write_has_the_finish_reason_that_phoenix_needs(more, reason):
    answer = {"llm.output_messages.0.message.role": "assistant", "llm.output_messages.0.message.content": "Hello"}

    record = processed({"openinference.span.kind": "LLM"} | answer | more, normalise={"drop_source": True})

    assert [each["finish_reason"] for each in record.parsed("gen_ai.output.messages")] == [reason]
