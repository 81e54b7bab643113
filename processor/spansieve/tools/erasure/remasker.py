"""Masks assembled records again. No other stage runs, because prices, flags and hashes came from the raw text."""

from typing import Any

from spansieve.assemble.policies import MentionMarks, kept_by_all
from spansieve.config.counters import Counters
from spansieve.config.keys import Key
from spansieve.config.settings import DEFAULT_POLICY, Settings
from spansieve.mask.fields import DIGEST_KEYS
from spansieve.mask.propagation.in_trace import AcrossSpans, most_valuable
from spansieve.pipeline.pipeline import Pipeline
from spansieve_exporters.spool import dead_letters
from spansieve_model import Record, mentions
from spansieve_model.facts import ValueFingerprint
from spansieve_model.signals import METRICS, TRACES, Request, Signal
from spansieve_semconv import attributes as attr

Affected = dict[str, list[ValueFingerprint]]  # the new values of each trace; "" stands for records without a trace

# The masker does not see these: a new pattern may match a digest, and the earlier counts are added to the new ones.
_SET_ASIDE = (*DIGEST_KEYS, attr.SPANSIEVE_PII_COUNT, attr.SPANSIEVE_PII_TYPES, attr.SPANSIEVE_PII_UNREAD)


class Remasker:
    def __init__(self, settings: Settings, key: Key, affected: Affected) -> None:
        self.affected = affected
        self._pipeline, self._policies = Pipeline(settings, key), settings.by_policy()
        self._across_spans = AcrossSpans(key, kept_by_all(settings), Counters())
        self._marks = MentionMarks(settings)

    def mask(self, signal: Signal, request: Request) -> Request | None:
        """The masked items in the same order, or None if none changed. `request` is of no use afterwards."""
        if signal is TRACES:
            mentions.unmark(request)
        earlier = [record.take(_SET_ASIDE) for record in _records(signal, request)]
        masked = signal.request()
        found: Affected = {}
        for policy, part in self._pipeline.by_policy(signal, request):
            records = _records(signal, part)
            if policy == DEFAULT_POLICY:  # The attribute that chose another policy may have been masked since.
                named = (Record(each.message).text(attr.SPANSIEVE_POLICY_NAME) for each in records)
                policy = next(filter(self._policies.__contains__, named), policy)
            self._pipeline.masker(policy).mask(signal, part, records)
            for record in records:
                found.setdefault(dead_letters.trace_id(record.message), []).extend(record.facts.fingerprints)
            masked.MergeFromString(part.SerializeToString())
        by_trace: dict[str, list[Any]] = {}
        for item in signal.items(masked):
            by_trace.setdefault(dead_letters.trace_id(item), []).append(item)
        sought = {id: most_valuable(self.affected.get(id, []), set(found.get(id, ()))) for id in by_trace}
        for trace_id in filter(sought.get, by_trace):
            self._across_spans.mask(by_trace[trace_id], sought[trace_id])
        added = [record.take(_SET_ASIDE) for record in _records(signal, masked)]
        pairs = zip(dead_letters.items(signal, request), dead_letters.items(signal, masked), strict=True)
        changed = {dead_letters.trace_id(new[0]) for old, new in pairs if _bytes(*old) != _bytes(*new)}
        self.affected |= {trace_id: sought[trace_id] if trace_id else [] for trace_id in changed}
        for record, old, new in zip(_records(signal, masked), earlier, added, strict=True):
            for key, value in (old | {key: _sum(old.get(key), value) for key, value in new.items()}).items():
                record.put(key, value)
        if changed and signal is TRACES:
            self._marks.put(masked)
        return masked if changed else None


def _records(signal: Signal, request: Request) -> list[Record]:
    return [] if signal is METRICS else [Record(item) for item in signal.items(request)]


def _bytes(item: Any, around: dead_letters.Around) -> list[bytes]:
    """Compared as bytes, since a message with a NaN differs from itself."""
    return [each.SerializeToString() for each in (item, *around)]


def _sum(old: object, new: int | str) -> int | str:
    if isinstance(new, int):
        return new + old if isinstance(old, int) else new
    return ",".join(sorted({*f"{old or ''},{new}".split(",")} - {""}))
