"""Runs a request through the pipeline, a part at a time, and packs the result for the spool."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter

import msgspec
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from spansieve.assemble.buffer.batches import DIGEST_BYTES, MixedBatch, TraceBatch
from spansieve.assemble.feedback import evaluation_spans
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.config.sidecar import MIB
from spansieve.normalise.log_calls import spans_of_calls
from spansieve.pipeline.pipeline import Pipeline
from spansieve.server.refusals import RequestTooLarge
from spansieve_exporters.spool.batch import Batch, in_batches
from spansieve_model import Facts, Kind
from spansieve_model.signals import TRACES, Request, Signal
from spansieve_model.splitting import ANY_SIZE, envelope_size, split

# Small enough that a healthy worker shows progress every second or so.
PART_BYTES = MIB
MAX_COPIED_ENVELOPE_BYTES = 256 * MIB
_trace_id = attrgetter("trace_id")


class Batcher:
    def __init__(self, settings: Settings, key: Key) -> None:
        self.counters = Counters()
        self._pipeline = Pipeline(settings, key)
        self._key = key

    def warm_up(self) -> None:
        self._pipeline.warm_up()

    def masked_batches(
        self,
        signal: Signal,
        request: Request,
        *,
        hide_content: bool = False,
        is_generated: bool = False,
        one_by_one: bool = False,
        may_read: Callable[[int], bool] = lambda _: True,
    ) -> Iterator[Batch]:
        """`may_read` is called with each part's index. If it returns False, that part is passed on without its text."""
        _refuse_huge_envelopes(signal, request)
        for index, part in enumerate(split(signal, request, 0 if one_by_one else PART_BYTES)):
            digests = self._digests(part) if signal is TRACES else ()
            if may_read(index):
                if isinstance(part, ExportLogsServiceRequest):
                    yield from self._calls_in(part, hide_content)
                masked, facts, counts = self._pipeline.run(signal, part, hide_content=hide_content)
            else:
                masked, facts, counts = self._pipeline.blank(signal, part)
            self.counters.merge(counts)
            if signal is TRACES:
                yield from _span_batches(masked, digests, facts, is_generated)
            else:
                yield from in_batches(signal, masked)
            if isinstance(masked, ExportLogsServiceRequest):
                yield from self._scores_in(masked)

    def _calls_in(self, logs: ExportLogsServiceRequest, hide_content: bool) -> Iterator[Batch]:
        try:
            spans = spans_of_calls(logs, self._key)
        except Exception:
            self.counters.add(Count.STAGE_ERRORS, "normalise")
            return
        if spans.resource_spans:
            yield from self.masked_batches(TRACES, spans, hide_content=hide_content, is_generated=True)

    def _scores_in(self, logs: ExportLogsServiceRequest) -> Iterator[Batch]:
        """Scores sent as log records also travel as spans, since trace backends take no logs."""
        try:
            spans = evaluation_spans(logs)
        except Exception:
            self.counters.add(Count.STAGE_ERRORS, "feedback")
            return
        for part in split(TRACES, spans, PART_BYTES):
            facts = {(span.trace_id, span.span_id): Facts() for span in TRACES.items(part)}
            yield from _span_batches(part, self._digests(part), facts, is_generated=True)

    def _digests(self, part: Request) -> tuple[bytes, ...]:
        digests = (self._key.digest("resent", span.SerializeToString()) for span in TRACES.items(part))
        return tuple([bytes.fromhex(each[: 2 * DIGEST_BYTES]) for each in digests])


def _span_batches(
    masked: Request, digests: tuple[bytes, ...], facts: Mapping[tuple[bytes, bytes], Facts], is_generated: bool
) -> Iterator[Batch]:
    """Yield one batch for each trace with an LLM span, and one batch for all other spans."""
    by_trace: dict[bytes, dict[str, Facts]] = {}
    for (trace_id, span_id), each in facts.items():
        if any(trace_id):  # Spans without a trace id are unrelated to each other.
            by_trace.setdefault(trace_id, {})[span_id.hex()] = each
    stored = {trace_id: msgspec.json.encode(own) for trace_id, own in by_trace.items()}
    llm = {id for id, own in by_trace.items() if any(each.kind is not Kind.NOT_LLM for each in own.values())}

    def group_of(span: Span) -> bytes:
        return trace_id if (trace_id := span.trace_id) in llm else b""

    groups: dict[bytes, list[bytes]] = {}
    for span, digest in zip(TRACES.items(masked), digests, strict=True):
        groups.setdefault(group_of(span), []).append(digest)
    parts = [masked] if len(groups) == 1 else split(TRACES, masked, ANY_SIZE, group_of)
    for (trace_id, own), part in zip(groups.items(), parts, strict=True):
        if trace_id:
            yield TraceBatch.of_trace(part, stored[trace_id], tuple(own), is_generated)
            continue
        spans = list(TRACES.items(part))
        yield MixedBatch.of(
            TRACES,
            part,
            digests=tuple(own),
            is_generated=is_generated,
            trace_ids=tuple(map(_trace_id, spans)),
            ended=frozenset(span.trace_id for span in spans if not any(span.parent_span_id)),
            facts={id: each for id, each in stored.items() if id not in llm},
        )


def _refuse_huge_envelopes(signal: Signal, request: Request) -> None:
    """Each part gets a copy of its resource and scope, so a huge resource with many items would exhaust memory."""
    copied = 0
    for resource, scope in signal.scopes(request):
        items, size = getattr(scope, signal.items_field), envelope_size(resource, scope)
        if size > PART_BYTES // 2:
            copied += size * len(items)
        elif signal is TRACES:
            copied += size * len(set(map(_trace_id, items)))
        if copied > MAX_COPIED_ENVELOPE_BYTES:
            raise RequestTooLarge("the resource and scope, copied for each trace, would exceed 256 MB")
