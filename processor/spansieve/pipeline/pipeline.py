"""Turns a request into masked records. Each resource runs under its policy, and a failure never lets raw text out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spansieve.config.counters import Count, Counters, Counts
from spansieve.config.keys import Key
from spansieve.config.settings import DEFAULT_POLICY, Settings
from spansieve.detect.lock import LOCK
from spansieve.mask.masker import Masker
from spansieve.pipeline.failsafe import repair_ids, without_text
from spansieve.pipeline.isolation import isolate_failures
from spansieve.pipeline.stages import Shared, Stages
from spansieve_model import Facts, Kind, Record
from spansieve_model.escapes import without_surrogates
from spansieve_model.signals import TRACES, Request, Signal
from spansieve_model.splitting import split
from spansieve_model.values import read_pairs
from spansieve_semconv.attributes import SPANSIEVE_POLICY_NAME

_Result = tuple[Request, list[Facts]]
_NO_FACTS = Facts(Kind.NOT_LLM)


class Masked(NamedTuple):
    request: Request
    facts: list[Facts]  # one for each span or log record
    counts: Counts

    def by_span_id(self) -> dict[tuple[bytes, bytes], Facts]:
        """The facts that assembly needs, by trace id and span id."""
        pairs = zip(TRACES.items(self.request), self.facts, strict=True)
        return {(span.trace_id, span.span_id): facts for span, facts in pairs if facts is not _NO_FACTS}


class Pipeline:
    """Once built, it does no I/O. Threads may share it."""

    def __init__(self, settings: Settings, key: Key) -> None:
        self._key = key
        self._counters = Counters()
        self._policies = settings.policies
        shared = Shared(settings.mask.cache_mb * 1e6)
        self._stages = {name: Stages(each, key, self._counters, shared) for name, each in settings.by_policy().items()}

    def run(self, signal: Signal, request: Request, *, hide_content: bool = False) -> Masked:
        """The request is modified, so do not use it again. An item that cannot be masked goes on without its text."""
        repair_ids(signal, request, self._key)
        with LOCK:
            parts = self.by_policy(signal, request) if self._policies else [(DEFAULT_POLICY, request)]
            results = [each for policy, part in parts for each in self._run_safely(signal, part, hide_content, policy)]
            counts = self._counters.drain()
        masked = results[0][0] if results else signal.request()
        for other, _ in results[1:]:
            masked.MergeFromString(other.SerializeToString())
        return Masked(masked, [each for _, own in results for each in own], counts)

    def warm_up(self) -> None:
        with LOCK:
            for stages in self._stages.values():
                stages.warm_up(self._key)
            self._counters.drain()

    def blank(self, signal: Signal, request: Request) -> Masked:
        """Remove all text without reading it. This is for a request that has crashed a worker."""
        repair_ids(signal, request, self._key)
        count = signal.count(request)
        return Masked(without_text(signal, request), [_NO_FACTS] * count, {(Count.UNMASKABLE, ""): count})

    def masker(self, policy: str = DEFAULT_POLICY) -> Masker:
        return self._stages[policy].masker

    def by_policy(self, signal: Signal, request: Request) -> Iterator[tuple[str, Request]]:
        """Each resource as a request of its own, with the name of its policy."""
        for group in getattr(request, signal.resources_field):
            resource = read_pairs(group.resource.attributes)
            name = next((each.name for each in self._policies if each.matches(resource)), DEFAULT_POLICY)
            fields: dict[str, Any] = {signal.resources_field: [group]}
            yield name, signal.request(**fields)

    def mask(self, text: str) -> str:
        with LOCK:
            masked = self.masker().mask_text(without_surrogates(text))
            self._counters.drain()  # or the next request would report these counts
        return masked

    def mask_attribute(self, key: str, text: str) -> str | None:
        """The value that this attribute of an LLM span would have after masking, or None if it would be dropped."""
        with LOCK:
            masked = self.masker().mask_attribute(key, without_surrogates(text))
            self._counters.drain()
        return masked

    def _facts(self, record: Record) -> Facts:
        if record.kind is Kind.NOT_LLM and not ("facts" in vars(record) and record.facts.fingerprints):
            return _NO_FACTS
        if record.session:
            record.facts.session = self._key.digest("session", record.session)[:32]
        return record.facts

    def _run_safely(self, signal: Signal, request: Request, hide_content: bool, policy: str) -> list[_Result]:
        def run(part: Request) -> _Result:
            records = self._stages[policy].run(signal, part, hide_content)
            for record in records if self._policies else ():
                if record.kind is not Kind.NOT_LLM:  # a new Record, since masking has changed the message
                    Record(record.message).replace(SPANSIEVE_POLICY_NAME, policy)
            return part, list(map(self._facts, records))

        def blank(part: Request, _: Exception) -> _Result:
            self._counters.add(Count.UNMASKABLE)
            return without_text(signal, part), [_NO_FACTS] * signal.count(part)

        return isolate_failures(run, request, lambda part: split(signal, part, 0), blank)
