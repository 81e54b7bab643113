"""Helpers that record an LLM app's work as spans in spansieve's conventions. They need only the OpenTelemetry API.

Use the span helpers with `with`, with `async with` or as decorators: `with agent("support") as run:` or `@agent()`.
"""

from spansieve_semconv._handles import AgentRun, ModelCall, Retrieval, Step, ToolCall
from spansieve_semconv._scores import feedback, reference, score
from spansieve_semconv._spans import agent, model_call, prompt, retrieval, session, step, tool_call
from spansieve_semconv.enums import AgentStopReason, Operation, StopReason

__all__ = [
    "AgentRun",
    "AgentStopReason",
    "ModelCall",
    "Operation",
    "Retrieval",
    "Step",
    "StopReason",
    "ToolCall",
    "agent",
    "feedback",
    "model_call",
    "prompt",
    "reference",
    "retrieval",
    "score",
    "session",
    "step",
    "tool_call",
]
