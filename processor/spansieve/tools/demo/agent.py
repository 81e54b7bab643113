"""A support agent traced with `spansieve_semconv`. Its model and tools are scripted; its spans and the SDK are real."""

import json
import os
import time
import uuid
from collections.abc import Sequence
from typing import Any

from opentelemetry import trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.sdk.trace.sampling import ALWAYS_ON

import spansieve_semconv as sc
from spansieve.tools.demo.script import CONVERSATIONS, PROMPT, TOOLS, ScriptedConversation
from spansieve_semconv import attributes as attr

Message = dict[str, Any]


def start_tracing() -> InMemorySpanExporter:
    finished = InMemorySpanExporter()
    resource = Resource.create({attr.SERVICE_NAME: os.environ.get("OTEL_SERVICE_NAME") or "spansieve-demo"})
    provider = TracerProvider(ALWAYS_ON, resource)
    provider.add_span_processor(SimpleSpanProcessor(finished))
    trace.set_tracer_provider(provider)
    return finished


def play(finished: InMemorySpanExporter) -> Sequence[ReadableSpan]:
    """Play every scripted conversation once, and return the spans."""
    finished.clear()
    for conversation in CONVERSATIONS:
        with sc.session(str(uuid.uuid4()), user=conversation.user), sc.prompt("support", "3"):
            with sc.agent("support") as run:
                _serve(conversation)
                run.answer(conversation.answer)
            sc.feedback(conversation.liked, target=run)
    return finished.get_finished_spans()


def _serve(conversation: ScriptedConversation) -> None:
    system = PROMPT.format(customer=conversation.customer)
    if conversation.documents:
        with sc.retrieval(conversation.question, source="policies") as search:
            time.sleep(0.01)
            search.documents(conversation.documents)
        system += "".join(f"\n{each['content']}" for each in conversation.documents)
    history: list[Message] = [{"role": "user", "content": conversation.question}]
    for number, use in enumerate(conversation.uses, 1):
        call_id, arguments = f"call_{number}", json.dumps(use.arguments, ensure_ascii=False)
        call = {"id": call_id, "function": {"name": use.name, "arguments": arguments}}
        _ask_model(system, history, {"role": "assistant", "tool_calls": [call]})
        with sc.tool_call(use.name, arguments, call_id=call_id) as tool:
            time.sleep(0.015)
            tool.result(use.result)
        history.append({"role": "tool", "tool_call_id": call_id, "content": use.result})
    _ask_model(system, history, {"role": "assistant", "content": conversation.answer})


def _ask_model(system: str, history: list[Message], reply: Message) -> None:
    with sc.model_call("gpt-4o", provider="openai", system=system, messages=history, tools=TOOLS) as call:
        time.sleep(0.02)
        call.first_chunk()
        time.sleep(0.03)
        call.answer(reply, finish_reason=sc.StopReason.TOOL_CALL if "tool_calls" in reply else sc.StopReason.STOP)
        call.usage(len(json.dumps([system, TOOLS, history])) // 4, len(json.dumps(reply)) // 4)
    history.append(reply)
