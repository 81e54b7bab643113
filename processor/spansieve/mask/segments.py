"""Caches masking by segment: a value, a key, or one message of a history. Agents resend the same segments often."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from spansieve.config.counters import Count, Counters
from spansieve.config.keys import Key
from spansieve.config.mask import MaskSettings
from spansieve.detect.detector import Detector
from spansieve.mask.blobs import find_blobs
from spansieve.mask.context import NO_CONTEXT, Context, is_said
from spansieve.mask.edits import EDIT_BYTES, Edit, apply
from spansieve.mask.fields import Field
from spansieve.mask.operators import Operators
from spansieve.mask.propagation.in_span import DetectedValue, ValueFinder
from spansieve.mask.propagation.selection import Fingerprinter
from spansieve.mask.prose import Prose
from spansieve.mask.reader import Reader
from spansieve.mask.split import split
from spansieve_model.cache import Budget, Cache, key_of
from spansieve_model.compression import zstd
from spansieve_model.facts import ValueFingerprint
from spansieve_model.placeholders import UNMASKABLE
from spansieve_model.shorten import history_in, is_over, shorten

Read = Callable[[Reader, str, Field], Sequence[Edit]]  # Reader.string, .key, .number, .fragment, .stream or .embedded
_NOTHING: frozenset[DetectedValue] = frozenset()
_shared_counts = lru_cache(256)(Counter[str])
_SHORT, _FEW = 128, 8
_MAX_ROUNDS = 3
_SEGMENT_BYTES, _VALUE_BYTES = 200, 100
_Source = tuple[str | bytes, Field, Read, Context | None]  # the first is the text's key in the cache


class Segment:
    """The result of masking a text. It does not hold the text, which the next request brings again."""

    __slots__ = "_left after detected edits failures finder propagated source types unread".split()  # noqa: SIM905

    def __init__(self, raw: str, source: _Source, reader: Reader) -> None:
        self.source = _, field, read, _ = source
        try:
            edits = read(reader, raw, field)
            self.failures = reader.failures
        except Exception:  # fail closed; the message may quote the text, so it goes nowhere
            quoted = f'"{UNMASKABLE}"' + ":" * raw.endswith(":")
            edits = [Edit(0, len(raw), quoted if read is Reader.fragment else UNMASKABLE)]
            self.failures = 1
        self.after, self.unread = reader.context, tuple(set(reader.unread))
        left = "\0".join(dict.fromkeys(reader.left))
        is_short = min(len(left), len(raw)) < _SHORT
        self._left = left if is_short else zstd.compress(_bytes(left), level=1, zstd_dict=_prefix(raw))
        self.set_edits(edits)
        # The last ValueFinder that searched this text, and its result. A run's next span usually has the same finder.
        self.finder = -1
        self.propagated: Segment | None = None

    def set_edits(self, edits: Sequence[Edit]) -> None:
        self.edits = edits or ()
        types = tuple([edit.type for edit in edits if edit.type])
        self.types = _shared_counts(types) if len(types) < _FEW else Counter(types)
        self.detected = _detected(edits) if edits else _NOTHING

    def left(self, raw: str) -> str:
        """The text that stays readable, decoded. Most of it is in `raw`, so only the difference is kept."""
        if isinstance(self._left, str):
            return self._left
        return zstd.decompress(self._left, _prefix(raw)).decode("utf-8", "surrogatepass")

    @property
    def size(self) -> int:
        return _SEGMENT_BYTES + len(self._left) + self.source[1].size + (EDIT_BYTES + _VALUE_BYTES) * len(self.edits)


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _prefix(raw: str) -> tuple[zstd.ZstdDict, int]:
    return zstd.ZstdDict(_bytes(raw), is_raw=True).as_prefix


def _detected(edits: Sequence[Edit]) -> Collection[DetectedValue]:
    found = (edit for edit in edits if edit.type and not edit.rule.is_guess)
    values = frozenset(DetectedValue(edit.type, edit.raw, edit.normal, edit.rule.is_label) for edit in found)
    return tuple(values) if len(values) < _FEW else values  # a tuple is smaller


def _union(sets: list[Collection[DetectedValue]]) -> frozenset[DetectedValue]:
    """Returns the largest set itself if it has everything, because a cache finds the same object without comparing."""
    longest = max(sets, key=len, default=_NOTHING)
    largest = frozenset(longest)
    more = [each for each in sets if each and each is not largest and not largest.issuperset(each)]
    return largest.union(*more) if more else largest


class SegmentMasker:
    def __init__(
        self, settings: MaskSettings, key: Key, detector: Detector, counters: Counters, budget: Budget
    ) -> None:
        self._prose = Prose(detector, Operators(settings.operators, detector.types, key), key, budget)
        self._clean: Cache[tuple[str, ...]] = Cache(budget)
        self._cache: Cache[Segment] = Cache(budget)
        self._finders: Cache[ValueFinder] = Cache(budget)
        self._fingerprinter = Fingerprinter(self._prose, budget)
        self._counters = counters
        self._lookups = self._misses = 0
        self.key = key
        self.detector = detector
        self.is_clean = self._prose.is_clean
        self.limit = settings.value_bytes

    def segment(self, text: str, field: Field, read: Read, context: Context | None = None) -> Segment:
        self._lookups += 1
        segment = self._cache.get(source := (key_of(text), field, read, context))
        if segment is None:
            self._misses += 1
            segment = Segment(text, source, Reader(self._prose, self._clean, context))
            if not segment.failures:
                self._cache.put(source, segment, segment.size, is_likely=True)
        return segment

    def of_string(
        self, text: str, field: Field, context: Context | None, raw: dict[Segment, str]
    ) -> tuple[list[str | Segment], Context | None]:
        """The segments of a value with the punctuation between them, and the context for the next value.

        The text of each segment is added to `raw`."""
        if (parts := split(text, field)) is None:
            raw[whole := self.segment(text, field, Reader.string, context)] = text
            return [whole], whole.after
        speaker = context.speaker if context else ""
        segments: list[str | Segment] = []
        for part in parts:
            if isinstance(part, str):
                segments.append(part)
                continue
            if speaker:
                context = (context or NO_CONTEXT)._replace(speaker=speaker if is_said(part[1].key) else "")
            segments.append(segment := self.segment(*part, Reader.fragment, context))
            raw[segment], context = part[0], segment.after
        return segments, context

    def within_limit(self, text: str) -> str:
        if not is_over(text, self.limit):
            return text
        try:
            text = apply(text, list(find_blobs(text, self.key)))  # or an image would use up the limit
            if is_over(text, self.limit):
                self._counters.add(Count.CUT)
                text = shorten(text, self.limit, self._prose.retreat)
        except Exception:  # fail closed
            self._counters.add(Count.UNMASKABLE)
            return UNMASKABLE
        return text

    def readable(self, text: str) -> str:
        """A history is read whole and cut afterwards, since an old message can reveal a value in a newer one."""
        if not (is_over(text, self.limit) and (history := history_in(text, self.limit))):
            return self.within_limit(text)
        before, messages, after = history
        if not any(is_over(each, self.limit) for each in messages):
            self._counters.add(Count.CUT)
        return f"{before}[{','.join(map(self.within_limit, messages))}]{after}"

    def count_lookups(self) -> None:
        self._counters.add(Count.CACHE, "hit", self._lookups - self._misses)
        self._counters.add(Count.CACHE, "miss", self._misses)
        self._lookups = self._misses = 0

    def propagate(self, raw: Mapping[Segment, str]) -> list[Segment]:
        """The same segments, with every value that was found in one of them masked in all."""
        detected, results = _NOTHING, list(raw)
        if len(results) == 1 and not results[0].left(raw[results[0]]):
            return results
        for _ in range(_MAX_ROUNDS):  # masking one occurrence can, rarely, reveal a new value
            grown = _union([detected, *[each.detected for each in results]])
            if len(grown) == len(detected):
                break
            detected = grown
            finder = self._finder(detected)
            self._mask_occurrences([each for each in raw if each.finder != finder.serial], raw, finder)
            results = [each.propagated or each for each in raw]
        return results

    def fingerprints(self, segments: list[Segment], is_llm: bool) -> list[ValueFingerprint]:
        """Fingerprints of the values found here, by which assembly finds them in the trace's other spans."""
        return self._fingerprinter.fingerprints(_union([each.detected for each in segments]), is_llm)

    def _mask_occurrences(self, segments: list[Segment], raw: Mapping[Segment, str], finder: ValueFinder) -> None:
        """Search the readable text of all segments at once, and read again only those that contain a value."""
        texts = ["", *(each.left(raw[each]) for each in segments)]
        starts = list(accumulate(len(text) + 1 for text in texts))
        relevant: dict[Segment, set[DetectedValue]] = {}
        for occurrence in finder.find("\0".join(texts)):
            relevant.setdefault(segments[bisect_right(starts, occurrence.start) - 1], set()).add(occurrence.detected)
        for each in segments:
            each.propagated = self._read_again(each, raw[each], frozenset(relevant[each])) if each in relevant else None
            each.finder = -1 if each.propagated and each.propagated.failures else finder.serial

    def _read_again(self, segment: Segment, raw: str, detected: frozenset[DetectedValue]) -> Segment:
        """The cache key holds only the values that occur in this segment, so other spans can reuse the result."""
        source = segment.source
        result = self._cache.get((*source, detected))
        if result is None:
            result = Segment(raw, source, Reader(self._prose, self._clean, source[-1], ValueFinder(detected)))
            if not result.failures:
                self._cache.put((*source, detected), result, result.size + _VALUE_BYTES * len(detected), is_likely=True)
        return result

    def _finder(self, detected: frozenset[DetectedValue]) -> ValueFinder:
        if (finder := self._finders.get(detected)) is None:
            finder = ValueFinder(detected)
            self._finders.put(detected, finder, finder.size)
        return finder
