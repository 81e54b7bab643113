"""Start sidecars as forks of a process that has imported and compiled everything, which is most of a start.

Importing this module does that work. A fork has opened no spool, so it recovers from the files as any start does.
"""

import multiprocessing
import os
import socket
import subprocess
import sys
from multiprocessing.connection import Connection
from unittest import mock

from spansieve.config.keys import Key
from spansieve.config.load import load_settings
from spansieve.server import serve, workers  # noqa: F401
from spansieve.server.worker import __main__ as worker
from spansieve.server.worker.batches import Batcher
from spansieve.tools.cli.main import main
from spansieve_model.signals import TRACES
from support.chaos import PLANTED
from support.otlp import chat, traces
from support.sidecar import COMMAND

_batcher = Batcher(load_settings(names="off"), Key("abcdefghijklmnop" * 2))
_batcher.warm_up()
list(_batcher.masked_batches(TRACES, traces(chat(", ".join(PLANTED)))))


class _Forked:
    """As much of `Popen` as a sidecar or a worker needs."""

    def __init__(self, method, target, *arguments):
        self._process = multiprocessing.get_context(method).Process(target=target, args=arguments)
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


def launch(command, env, **_):
    multiprocessing.set_forkserver_preload([__name__])
    reading, writing = os.pipe()
    with Connection(writing) as output:
        process = _Forked("forkserver", _sidecar, command[len(COMMAND) :], env, output)
    process.stdout = os.fdopen(reading)
    return process


def _sidecar(words, env, output):
    os.setsid()
    os.environ.update(env)
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    # The first worker is forked before there are threads. One that replaces it starts the usual way.
    ours, theirs = socket.socketpair()
    spare = [_Forked("fork", _worker, theirs)]
    start_cold = subprocess.Popen

    def start_worker(command, **options):
        if not spare or "pass_fds" not in options:
            return start_cold(command, **options)
        socket.send_fds(ours, [b"."], options["pass_fds"])
        return spare.pop()

    with mock.patch("subprocess.Popen", start_worker), mock.patch("sys.argv", ["spansieve", *words]):
        main()


def _worker(parent):
    _, (link,), *_ = socket.recv_fds(parent, 1, 1)
    sys.argv = ["worker", str(link)]
    worker._main()
