"""Label values from masked spans. Senders choose them, so their number and length are capped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Self

from spansieve_model import Record
from spansieve_model.record import in_tree_order
from spansieve_semconv import attributes as attr

OTHER = "_other"
MAX_LABEL_CHARS = 100


class LabelLimit:
    """Allows the first `max_values` values of each label, and replaces later ones with `_other`."""

    def __init__(self, max_values: int) -> None:
        self._max_values = max_values
        self._seen: defaultdict[str, set[str]] = defaultdict(set)

    def __call__(self, key: str, value: str) -> str:
        value, seen = value[:MAX_LABEL_CHARS], self._seen[key]
        if value and value not in seen:
            if len(seen) >= self._max_values:
                return OTHER
            seen.add(value)
        return value


def with_owners(spans: list[Record], keys: tuple[str, ...]) -> Iterator[tuple[Record, dict[str, str]]]:
    """Each span of a trace with its value for each key: its own, or the nearest root's above it, or its resource's."""
    top = next((span for span in spans if not span.parent_id), None) if keys else None
    of_top = {key: top.text(key) for key in keys if top}  # also for the spans whose parent is missing
    of_root: dict[bytes, dict[str, str]] = {}
    for span, _, _ in in_tree_order(spans) if keys else ():
        above = of_root.get(span.parent_id, of_top)
        of_root[span.id] = {key: span.text(key) or above.get(key, "") for key in keys} if span.is_root else above
    for span in spans:
        yield span, {key: span.text(key) or of_root[span.id].get(key) or span.resource.text(key) for key in keys}


class SpanLabels(dict[str, str]):
    """One span's label values, each read when first used."""

    def __init__(self, node: Record, limit: LabelLimit, owners: dict[str, str]) -> None:
        self.node = node
        self.owners = owners  # its values of `metrics.labels`, not yet limited
        self.exemplar = {"trace_id": node.span.trace_id[:16].hex()}
        self._limit = limit

    def __missing__(self, key: str) -> str:
        value = self.node.service if key == attr.SERVICE_NAME else self.node.text(key)
        if not value and key == attr.GEN_AI_REQUEST_MODEL:
            value = self.node.text(attr.GEN_AI_RESPONSE_MODEL)
        elif not value and key == attr.ERROR_TYPE and self.node.failed:
            value = "_OTHER"  # OpenTelemetry's name for an error of unknown type.
        return self.set(key, value)[key]

    def set(self, key: str, value: str) -> Self:
        self[key] = self._limit(key, value)
        return self

    def fill_from(self, keys: Iterable[str], nodes: list[Record]) -> None:
        """Fill missing labels from the earliest span that has them. An HTTP root span names no agent or prompt."""
        for key in keys:
            if key not in self.node and (named := [node for node in nodes if key in node]):
                self.set(key, min(named, key=lambda node: (node.start, node.end, node.id)).text(key))
