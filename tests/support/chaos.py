"""Kill a sidecar under load, flap its backend and fill its disk, then account for every acknowledged span."""

import json
import random
import resource
import sqlite3
import threading
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field

import psutil
import urllib3

from spansieve_model.compression import zstd
from support import planted
from support.otlp import agent, attributes, logs, traces
from support.sidecar import JSON, Backend, serving, wait

PLANTED = tuple(each.value for each in planted.VALUES)


@dataclass
class Outcome:
    acknowledged: set = field(default_factory=set)
    roots: set = field(default_factory=set)
    refusals: int = 0
    faults: list = field(default_factory=list)
    # How many bytes were searched for planted values in each place, such as the log or the spool.
    searched: Counter = field(default_factory=Counter)
    leaks: set = field(default_factory=set)
    # Span id -> each copy that arrived.
    arrived: dict = field(default_factory=lambda: defaultdict(list))

    def lost(self):
        return self.acknowledged - self.arrived.keys()

    def search(self, place, *texts):
        for text in texts:
            self.searched[place] += len(text)
            self.leaks |= {(place, value) for value in PLANTED if value.encode() in text}

    def search_joined(self, span):
        values = [str(value) for each in (span, *span.events) for value in attributes(each).values()]
        text = planted.readable("\n".join(values))
        self.leaks |= {("backend, joined", each.core) for each in planted.VALUES if each.core in text}

    def differing_copies(self):
        return [key for key, copies in self.arrived.items() if any(copy != copies[0] for copy in copies)]

    def roots_with_wrong_totals(self):
        return [key for key in self.roots if attributes(self.arrived[key][0]).get("spansieve.trace.steps") != 2]


def _requests(rng):
    """Two model calls and a plain span, then their root in a later request, as an SDK sends them."""
    while True:
        value = rng.choice(planted.VALUES)
        text = rng.choice([text for place in planted.PLACES.values() if (text := place(value))])
        root = agent({"user.id": value.value, "app.ticket": rng.getrandbits(20)})
        yield traces(*planted.spans(value, text, root))
        yield traces(root)
        yield logs(text)


class _Sender:
    """Sends each request until it is acknowledged, across restarts."""

    def __init__(self, rng, outcome):
        self._requests, self._outcome = _requests(rng), outcome
        self._next = next(self._requests)

    def run(self, sidecar):
        with suppress(urllib3.exceptions.HTTPError):
            bad = sidecar.http("/v1/traces", json.dumps({"resourceSpans": PLANTED}), JSON)
            self._outcome.search("replies", bad.data)
            while True:
                reply = sidecar.post(self._next)
                self._outcome.search("replies", reply.data)
                if reply.status == 200:
                    self._note_acknowledged()
                else:
                    self._outcome.refusals += 1
                time.sleep(0.01)

    def _note_acknowledged(self):
        for resource_spans in getattr(self._next, "resource_spans", ()):
            spans = resource_spans.scope_spans[0].spans
            self._outcome.acknowledged |= {each.span_id for each in spans}
            self._outcome.roots |= {each.span_id for each in spans if not each.parent_span_id}
        self._next = next(self._requests)


def _flap(sidecar, backend, rng):
    backend.status = rng.choice([429, 502, 503])
    time.sleep(rng.uniform(0.1, 0.6))
    backend.status = rng.choice([200, 503])


def _fill_disk(sidecar, backend, rng):
    """A limit on file size makes every write fail, as a full disk does, and needs no privileges."""
    process = psutil.Process(sidecar.process.pid)
    before = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (1, before[1]))
    wait(lambda: sidecar.metrics()("spansieve_refused_requests_total", reason="disk_full"))
    if rng.random() < 0.5:
        process.rlimit(resource.RLIMIT_FSIZE, before)


def _kill_worker(sidecar, backend, rng):
    sidecar.workers()[0].kill()


def _nothing(sidecar, backend, rng):
    pass


def _collect(outcome, sidecar, folder):
    outcome.search("log", "".join(sidecar.log).encode())
    outcome.search("files", *(path.read_bytes() for path in folder.rglob("*") if path.is_file()))


def _collect_spool(outcome, sidecar):
    """The spool compresses its rows, so searching the file alone would prove nothing."""
    with closing(sqlite3.connect(f"file:{sidecar.data_dir}/spool.db?mode=ro", uri=True, timeout=30)) as db:
        rows = db.execute("SELECT body FROM held UNION ALL SELECT body FROM queue UNION ALL SELECT body FROM dead")
        outcome.search("spool", *(zstd.decompress(body) for (body,) in rows))


def run(folder, kills, seed, pace=1):
    """`pace` scales how long each sidecar lives."""
    rng, outcome = random.Random(seed), Outcome()
    sender = _Sender(random.Random(seed), outcome)
    faults = [_flap, _fill_disk, _kill_worker, _nothing]
    with Backend() as backend:
        for number in range(kills):
            backend.status = 200
            with serving("--export", backend.url, "--names", "fast", folder=folder) as sidecar:
                sending = threading.Thread(target=sender.run, args=(sidecar,))
                sending.start()
                time.sleep(pace * rng.uniform(0.2, 1.5))
                fault = faults[number % len(faults)]
                fault(sidecar, backend, rng)
                outcome.faults.append(fault.__name__)
                outcome.search("metrics", sidecar.http("/metrics").data)
                _collect_spool(outcome, sidecar)
                time.sleep(pace * rng.uniform(0, 1.5))
            sending.join()
            _collect(outcome, sidecar, folder)
        backend.status = 200
        config = {"limits": {"drain_seconds": 80}}
        with serving("--export", backend.url, folder=folder, config=config) as sidecar:
            assert sidecar.terminate() == 0
        _collect(outcome, sidecar, folder)
    outcome.search("backend", *(body for _, body in backend.bodies))
    for each in backend.spans():
        outcome.arrived[each.span_id].append(each)
        outcome.search_joined(each)
    return outcome
