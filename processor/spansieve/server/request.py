"""The request that a receiver hands to a worker. The main process never parses its body."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RawRequest:
    signal: str
    body: bytes
    is_json: bool = False
    hide_content: bool = False
    is_langfuse_scores: bool = False
    # True if the sidecar made the request itself.
    is_generated: bool = False
    # Set after a worker has died on this request. The next worker reports each item, to identify the one at fault.
    one_by_one: bool = False
    poison_parts: tuple[int, ...] = ()  # The indexes of the parts that have killed a worker.
    more_bodies: tuple[bytes, ...] = ()  # Those of other small requests of the same kind, which are masked with it.

    @property
    def kind(self) -> tuple[object, ...]:
        return self.signal, self.is_json, self.is_langfuse_scores, self.is_generated
