import asyncio
import json
import subprocess
import sys

import pytest
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

import spansieve_semconv as sc
from support import otlp
from support.sidecar import sieve


@pytest.fixture
def finished(monkeypatch):
    """A function that gives the ended spans by name."""
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", provider)  # the public setter works once in a process
    return lambda: {span.name: span for span in exporter.get_finished_spans()}


def is_child(span, parent):
    return span.parent is not None and span.parent.span_id == parent.context.span_id


def test_a_run_is_made_of_standard_spans(finished):
    with sc.session("s-1", user="u-1"), sc.prompt("support", 3, template="Help {name}."), sc.agent("support") as run:
        with sc.step("plan"), sc.model_call("gpt-4o", provider="openai", messages="Hi") as call:
            call.first_chunk()
            call.answer({"role": "assistant", "content": "Hello"}, finish_reason=sc.StopReason.STOP)
            call.usage(10, 2, cache_read=4)
        run.stop(sc.AgentStopReason.NEEDS_INPUT)

    chat, step, root = finished().values()
    found = dict(chat.attributes)
    assert (chat.name, step.name, root.name) == ("chat gpt-4o", "step plan", "invoke_agent support")
    assert is_child(chat, step) and is_child(step, root)
    assert found.pop("gen_ai.response.time_to_first_chunk") >= 0
    assert found == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "gpt-4o",
        "gen_ai.request.stream": True,
        "gen_ai.conversation.id": "s-1",
        "user.id": "u-1",
        "gen_ai.prompt.name": "support",
        "gen_ai.prompt.version": "3",
        "spansieve.prompt.template": "Help {name}.",
        "gen_ai.input.messages": json.dumps([otlp.message("user", "Hi")]),
        "gen_ai.output.messages": json.dumps([otlp.message("assistant", "Hello")]),
        "gen_ai.response.finish_reasons": ("stop",),
        "gen_ai.usage.input_tokens": 10,
        "gen_ai.usage.output_tokens": 2,
        "gen_ai.usage.cache_read.input_tokens": 4,
    }
    assert root.attributes["spansieve.agent.stop_reason"] == "needs_input"


def test_broken_arguments_are_on_the_failed_span(finished):
    with pytest.raises(json.JSONDecodeError), sc.tool_call("refund", '{"amount": 12,'):
        json.loads('{"amount": 12,')

    [span] = finished().values()
    assert span.attributes["gen_ai.tool.call.arguments"] == '{"amount": 12,'
    assert (span.attributes["error.type"], span.status.is_ok) == ("JSONDecodeError", False)


def test_decorators_record_arguments_and_results(finished):
    class Shop:
        @sc.tool_call()
        def find(self, order, **options):
            return {"status": "배송 중"}

        @sc.retrieval(source="faq")
        def search(self, query):
            return ["Within 30 days."]

    assert Shop().find(17, fast=True) == {"status": "배송 중"}
    Shop().search("refunds")

    tool, search = (span.attributes for span in finished().values())
    assert tool["gen_ai.tool.call.arguments"] == '{"order": 17, "fast": true}'
    assert tool["gen_ai.tool.call.result"] == '{"status": "배송 중"}'
    assert search["gen_ai.retrieval.query.text"] == "refunds"
    assert search["gen_ai.retrieval.documents"] == '[{"content": "Within 30 days."}]'


def test_a_value_that_is_not_json_does_not_fail_the_app(finished):
    circle = []
    circle.append(circle)

    with sc.tool_call("t") as tool:
        tool.result(circle)

    assert finished()["execute_tool t"].attributes["gen_ai.tool.call.result"] == "<list>"


def test_content_can_be_switched_off(finished, monkeypatch):
    monkeypatch.setenv("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "NO_CONTENT")

    with sc.tool_call("t", "secret") as tool:
        tool.result("secret")

    assert "secret" not in finished()["execute_tool t"].attributes.values()


def test_concurrent_runs_keep_apart_and_cancelling_is_not_an_error(finished):
    @sc.agent()
    async def quick():
        async with sc.step("inner"):
            await asyncio.sleep(0)
        sc.AgentRun.current().stop(sc.AgentStopReason.MAX_STEPS)

    @sc.agent()
    async def slow():
        await asyncio.Event().wait()

    async def both():
        task = asyncio.create_task(slow())
        await quick()
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(both())

    inner, first, second = finished().values()
    assert is_child(inner, first) and second.parent is None
    assert [run.attributes["spansieve.agent.stop_reason"] for run in (first, second)] == ["max_steps", "cancelled"]
    assert second.status.is_ok


def test_a_generators_span_covers_its_body_and_not_its_caller(finished):
    @sc.agent()
    def stream():
        with sc.step("inside"):
            reply = yield 1
            with sc.step("resumed"):
                yield reply

    items = stream()
    assert next(items) == 1
    with sc.step("caller"):
        assert items.send(2) == 2
    items.close()

    spans = finished()
    assert spans["step caller"].parent is None
    assert is_child(spans["step resumed"], spans["step inside"])
    assert spans["invoke_agent stream"].attributes["spansieve.agent.stop_reason"] == "cancelled"


def test_an_async_generators_failure_is_on_its_span(finished):
    @sc.model_call("m", provider="p")
    async def stream():
        yield "a"
        raise TimeoutError

    async def read():
        async for _ in stream():
            assert not trace.get_current_span().is_recording()

    with pytest.raises(TimeoutError):
        asyncio.run(read())

    assert finished()["chat m"].attributes["error.type"] == "TimeoutError"


def test_feedback_on_an_ended_run_is_applied_to_that_run(finished):
    with sc.agent("support"):
        kept = sc.reference()
    sc.feedback(False, target=kept, comment="Wrong order")

    [span] = otlp.by_id(*sieve(encode_spans(list(finished().values())))).values()

    assert otlp.attributes(span)["spansieve.score.user_feedback"] == 0


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="parentheses"):
        sc.tool_call(print)
    with pytest.raises(ValueError, match="traceparent"):
        sc.score("correct", 1, target="4bf92f35")


def test_the_helpers_need_only_the_opentelemetry_api():
    code = (
        "import sys, spansieve_semconv as sc\n"
        "with sc.agent('a'): sc.score('correct', 1, target=sc.reference())\n"
        "assert not {'opentelemetry.sdk', 'spansieve', 'spansieve_exporters', 'yaml'} & sys.modules.keys()"
    )

    subprocess.run([sys.executable, "-c", code], check=True)
