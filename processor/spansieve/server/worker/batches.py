"""Runs a request through the pipeline, a part at a time, and packs the result for the spool."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest

from spansieve.assemble.buffer.batches import DIGEST_BYTES, pack_logs, pack_spans
from spansieve.assemble.feedback import evaluation_spans
from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.settings import Settings
from spansieve.config.sidecar import MIB
from spansieve.detect.prefilter import save_compiled_patterns
from spansieve.normalise.log_calls import spans_of_calls
from spansieve.pipeline.pipeline import Pipeline
from spansieve.server.refusals import RequestTooLarge
from spansieve_exporters.spool.batch import Batch, in_batches
from spansieve_model import Facts
from spansieve_model.signals import TRACES, Request, Signal
from spansieve_model.splitting import envelope_size, split

# Small enough that a healthy worker shows progress every second or so.
PART_BYTES = MIB
MAX_COPIED_ENVELOPE_BYTES = 256 * MIB
_trace_id = attrgetter("trace_id")


class Batcher:
    def __init__(self, settings: Settings, key: Key) -> None:
        save_compiled_patterns()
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
                masked = self._pipeline.run(signal, part, hide_content=hide_content)
            else:
                masked = self._pipeline.blank(signal, part)
            self.counters.merge(masked.counts)
            if signal is TRACES:
                yield from pack_spans(masked.request, masked.by_span_id(), digests, is_generated=is_generated)
            elif isinstance(masked.request, ExportLogsServiceRequest):
                yield from pack_logs(masked.request, masked.facts)
                yield from self._scores_in(masked.request)
            else:
                yield from in_batches(signal, masked.request)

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
            yield from pack_spans(part, facts, self._digests(part), is_generated=True)

    def _digests(self, part: Request) -> tuple[bytes, ...]:
        digests = (self._key.digest("resent", span.SerializeToString()) for span in TRACES.items(part))
        return tuple([bytes.fromhex(each[: 2 * DIGEST_BYTES]) for each in digests])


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
