import psutil

from support.otlp import agent, chat, traces
from support.sidecar import serving, wait

MB = 2**20


def test_the_memory_of_large_traces_is_freed_after_they_are_flushed():
    """Large traces have few Python objects, so Python's own garbage collection would not start for a long time."""
    config = {
        "export": [{"to": "file:/dev/null", "signals": ["logs"]}],  # Traces are assembled and then dropped.
        "mask": {"keep_keys": ["padding"]},
        "spool": {"grace_seconds": 0},
    }
    with serving(config=config) as sidecar:

        def memory_after_sending(megabytes):
            for _ in range(megabytes * 2):
                root = agent()
                sidecar.send(traces(chat(parent=root, more={"padding": "x " * (MB // 4)}), root))
            wait(lambda: sidecar.metrics()("spansieve_held_spans") == 0)
            return psutil.Process(sidecar.process.pid).memory_info().rss

        before = memory_after_sending(20)

        assert memory_after_sending(100) - before < 60 * MB
