"""The interface of an exporter, and the ways in which an export can fail. No error message may quote a span."""

from typing import Protocol

from spansieve_model.signals import Signal


class Exporter(Protocol):
    """An exporter is created, used and closed by a single thread."""

    def export(self, signal: Signal, body: bytes) -> int:
        """Deliver one serialised request and return how many items the peer rejected, or raise ExportError."""

    def upkeep(self) -> None:
        """Called about once a minute, with or without traffic."""
        return

    def close(self) -> None:
        return


class ExportError(Exception):
    advice = "export failed"
    message = ""  # the backend's own words, masked


class RetryLater(ExportError):
    advice = "destination unavailable; keeping its data and retrying"

    def __init__(self, reason: str, delay: float | None = None) -> None:
        super().__init__(reason)
        self.delay = delay


class Unavailable(RetryLater):
    """A backend gives this answer in an outage. Some backends also give it, every time, to a span they cannot store."""


class TimedOut(RetryLater):
    advice = "destination did not answer in time; keeping its data and sending smaller batches"


class SlowDown(RetryLater):
    advice = "destination limits our rate; keeping its data and retrying"


class NotOtlp(RetryLater):
    advice = "destination does not answer as an OTLP receiver does; check its URL and port. Keeping its data"


class NotAuthorised(ExportError):
    advice = "destination refuses our credentials; keeping its data and pausing"


class BatchTooLarge(ExportError):
    advice = "destination refused a batch as too large; splitting the batch"


class SignalNotOffered(ExportError):
    advice = "destination does not offer this signal; check its URL, or set its `signals`"


class PermanentRefusal(ExportError):
    advice = "destination refused a batch; looking for the items that it refuses"
