"""Run cases under the real SDK, each as one trace. Raw spans stay in memory."""

import asyncio
import contextvars
import copy
import inspect
import json
import time
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan, SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.sampling import ALWAYS_ON

from spansieve.config.errors import UsageError
from spansieve.tools.experiments import evaluators
from spansieve.tools.experiments.dataset import Case
from spansieve.tools.experiments.evaluators import Function
from spansieve.tools.experiments.tool_calls import Replay, tool_calls
from spansieve_model import Record
from spansieve_model.json_values import as_shown
from spansieve_model.signals import Request
from spansieve_semconv import attributes as keys


class _Collector(SpanProcessor):
    """Keeps the spans of the trace ids that are keys of `traces`, and ignores all others."""

    def __init__(self) -> None:
        self.traces: dict[int, list[ReadableSpan]] = {}

    def on_end(self, span: ReadableSpan) -> None:
        if (kept := self.traces.get(span.context.trace_id)) is not None:
            kept.append(span)


@cache
def install() -> _Collector:
    """Add the collector to the global tracer provider, creating one if needed. Cached, since it cannot be removed."""
    if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        resource = Resource.create()
        if str(resource.attributes[keys.SERVICE_NAME]).startswith("unknown_service"):
            resource = resource.merge(Resource({keys.SERVICE_NAME: "spansieve-experiment"}))
        trace.set_tracer_provider(TracerProvider(ALWAYS_ON, resource))
    provider = trace.get_tracer_provider()
    if not isinstance(provider, TracerProvider):
        raise UsageError("an experiment needs the global tracer provider to be the OpenTelemetry SDK's")
    collector = _Collector()
    provider.add_span_processor(collector)
    return collector


@dataclass
class Runner:
    name: str
    target: Function
    evaluators: Sequence[Function]
    concurrency: int
    tool_results: Mapping[str, Any]
    on_done: Callable[[], object]
    normalise: Callable[[Record], None]
    # Why each failed evaluation gave no score. An exception's text is never included, since it may be raw.
    faults: list[str] = field(default_factory=list)
    _trace_ids: list[int] = field(default_factory=list)
    _main: asyncio.Task[Any] | None = None

    def run(self, cases: Sequence[Case], repeats: int) -> list[Request]:
        """Run every case `repeats` times, and return one OTLP request for each run."""
        collected = install().traces
        try:
            _complete(self._run_all((case, repeat) for repeat in range(1, repeats + 1) for case in cases))
            return [encode_spans(collected.pop(trace_id)) for trace_id in self._trace_ids]
        finally:
            for trace_id in self._trace_ids:
                collected.pop(trace_id, None)

    async def _run_all(self, runs: Iterator[tuple[Case, int]]) -> None:
        async def work() -> None:
            for case, repeat in runs:
                # A task of its own, since an app's failed TaskGroup can leave its task marked as being cancelled.
                await asyncio.create_task(self._run_one(case, repeat, pool))
                self.on_done()

        self._main = asyncio.current_task()
        with ThreadPoolExecutor(self.concurrency) as pool:
            await asyncio.gather(*(work() for _ in range(self.concurrency)))

    def _stop_if_interrupted(self) -> None:
        """Re-raise if Ctrl-C cancelled the experiment. Otherwise a CancelledError from the app only fails that run."""
        if self._main and self._main.cancelling():
            raise asyncio.CancelledError

    async def _run_one(self, case: Case, repeat: int, pool: ThreadPoolExecutor) -> None:
        root = self._start(case, repeat)
        replay = Replay(case.tool_results, self.tool_results)
        try:
            with trace.use_span(root, record_exception=False, set_status_on_exception=False):
                # A copy, so that a target which changes its input leaves the next repeat the same one.
                arguments = evaluators.target_arguments(self.target, copy.deepcopy(case), replay)
                try:
                    outputs = await _call(pool, self.target, *arguments)
                finally:
                    if missing := ",".join(sorted(replay.missing)):
                        root.set_attribute(keys.SPANSIEVE_EXPERIMENT_MISSING_TOOLS, _text(missing))
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            self._stop_if_interrupted()
            root.record_exception(error)
            root.set_attribute(keys.ERROR_TYPE, type(error).__name__)
            root.set_status(trace.StatusCode.ERROR, str(error))
            root.end()
            return
        # The evaluators' time and model calls do not count as part of the run.
        ended = time.time_ns()
        root.set_attribute(keys.GEN_AI_OUTPUT_MESSAGES, _messages([], "assistant", outputs))
        taken: set[str] = set()
        calls = self._tool_calls(root) if any(evaluators.takes(each, "tool_calls") for each in self.evaluators) else []
        for evaluator in () if missing else self.evaluators:
            arguments = evaluators.evaluator_arguments(evaluator, copy.deepcopy(case), outputs, copy.deepcopy(calls))
            for event in await self._evaluate(evaluator, arguments, pool, taken):
                root.add_event(keys.GEN_AI_EVALUATION_RESULT, event, ended)
        root.end(ended)

    def _tool_calls(self, root: trace.Span) -> list[Any]:
        spans = list(Record.spans_of(encode_spans(list(install().traces[root.get_span_context().trace_id]))))
        for span in spans:
            with suppress(Exception):  # as in the pipeline, one unreadable span must not affect the others
                self.normalise(span)
        return tool_calls(spans)

    def _start(self, case: Case, repeat: int) -> trace.Span:
        attributes = {
            keys.GEN_AI_OPERATION_NAME: "invoke_workflow",
            keys.GEN_AI_AGENT_NAME: "experiment",
            keys.GEN_AI_INPUT_MESSAGES: _messages(case.history, "user", case.input),
            keys.SPANSIEVE_EXPERIMENT_NAME: self.name,
            keys.SPANSIEVE_EXPERIMENT_CASE: str(case.id),
        }
        attributes |= {keys.USER_ID: case.user} if case.user else {}
        root = trace.get_tracer("spansieve.experiment").start_span("invoke_workflow experiment", Context())
        if not root.is_recording():
            raise UsageError("the app's tracer provider does not record every trace: turn its sampling off")
        root.set_attributes(attributes)
        root.set_attribute(keys.SPANSIEVE_EXPERIMENT_REPEAT, repeat)
        self._trace_ids.append(root.get_span_context().trace_id)
        install().traces[self._trace_ids[-1]] = []
        return root

    async def _evaluate(
        self,
        evaluator: Function,
        arguments: tuple[list[Any], dict[str, Any]],
        pool: ThreadPoolExecutor,
        taken: set[str],
    ) -> list[dict[str, Any]]:
        name = evaluators.name_of(evaluator)
        try:
            result = await _call(pool, evaluator, *arguments)
            scores = evaluators.scores_in(result, name)
            for score in scores:
                if score.key in taken:
                    raise UsageError(f"another score is named {score.key} too; give each its own `key`")
                taken.add(score.key)
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            self._stop_if_interrupted()
            kind = type(error).__name__
            place = "" if isinstance(error, UsageError) else f" in {evaluators.where_raised(error, evaluator)}"
            self.faults.append(f"{name}: it raised {kind}{place}" if place else f"{name}: {error}")
            said = f"{kind}: {error}{place}"
            return [
                {keys.GEN_AI_EVALUATION_NAME: name, keys.ERROR_TYPE: kind, keys.GEN_AI_EVALUATION_EXPLANATION: said}
            ]
        return [
            {keys.GEN_AI_EVALUATION_NAME: score.key, keys.GEN_AI_EVALUATION_SCORE_VALUE: score.value}
            | ({keys.GEN_AI_EVALUATION_EXPLANATION: score.comment} if score.comment else {})
            for score in scores
        ]


def _complete(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # a loop is already running, as in a notebook, and a thread can run only one
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work).result()
    return asyncio.run(work)  # outside the `except`, or the RuntimeError would be chained to the app's errors


async def _call(pool: ThreadPoolExecutor, function: Function, positional: list[Any], named: dict[str, Any]) -> Any:
    call = partial(function, *positional, **named)
    if inspect.iscoroutinefunction(function):
        return await call()
    result = await asyncio.get_running_loop().run_in_executor(pool, contextvars.copy_context().run, _in_thread, call)
    if inspect.isawaitable(result):
        return await result
    return result


def _in_thread(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except StopIteration as error:  # a future cannot hold StopIteration, and would never finish
        raise RuntimeError("StopIteration") from error


def _messages(history: list[Any], role: str, value: object) -> str:
    said = [
        (each.get("role", "user"), each.get("content")) if isinstance(each, dict) else ("user", each)
        for each in history
    ]
    return as_shown(
        [{"role": who, "parts": [{"type": "text", "content": _text(what)}]} for who, what in [*said, (role, value)]]
    )


def _text(value: object) -> str:
    try:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError):  # keys that JSON cannot have, or a cycle
        text = repr(value)
    return text.encode(errors="backslashreplace").decode()
