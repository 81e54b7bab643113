"""A trace buffer with a fake clock, so that nothing waits."""

from functools import cache

from spansieve.assemble.buffer.batches import HeldBatch
from spansieve.assemble.buffer.trace_buffer import TraceBuffer
from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.server.worker.batches import Batcher
from spansieve_exporters.spool.database import Database
from spansieve_model.signals import TRACES
from support.otlp import KEY, attributes, by_id, traces
from support.sidecar import signal_of


@cache
def _batcher():
    return Batcher(load_settings(names="off"), Key(KEY))


def masked(*items):
    """The batches of spans or requests."""
    requests = [each for each in items if hasattr(each, "resource_spans") or hasattr(each, "resource_logs")]
    spans = [each for each in items if hasattr(each, "span_id")]
    requests += [traces(*spans)] if spans else []
    return [batch for each in requests for batch in _batcher().masked_batches(signal_of(each), each)]


class Buffer:
    def __init__(self, path=None, **spool):
        self._settings = load_settings(spool=spool)
        self.database = Database(path, fsync=False)
        self.left = []
        self.restart()

    def restart(self):
        self.buffer = TraceBuffer(self.database, self._settings, Key(KEY))

    def add(self, now, *items):
        """Returns the number of resent spans."""
        return self.add_batches(now, masked(*items))

    def add_batches(self, now, batches):
        self.left += [batch.request() for batch in batches if not isinstance(batch, HeldBatch)]
        return sum(self.buffer.add(batch, now) for batch in batches if isinstance(batch, HeldBatch))

    def out(self, now, everything=False):
        """The attributes of the spans that leave now, by span id."""
        requests = []
        while flushes := list(self.buffer.flushes(now, everything=everything)):
            requests += [batch.request() for flush in flushes for batch in flush.batches]
        assert not [name for name, _ in self.buffer.counters.drain() if name.name == "STAGE_ERRORS"]
        self.left += requests
        return {id: attributes(each) for id, each in spans_of(requests).items()}

    def forget(self, now):
        self.buffer.forget(now)


def spans_of(requests):
    return by_id(*(each for each in requests if signal_of(each) is TRACES))
