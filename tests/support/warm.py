"""Start `spansieve` and its workers as forks of a server that has already imported and compiled everything.

A cold start takes 3 to 6 CPU seconds, and a fork takes a fraction of one. A fork gets its own arguments, environment,
working directory, streams and exit status. The server never runs a command itself, so no test sees another's state.

A fork differs from a cold process in four ways: modules are already imported, all forks share one hash seed, its parent
is the server, and `start_new_session` gives it only a new process group. Tests of these things must start cold.
"""

import fcntl
import gc
import importlib
import os
import pkgutil
import resource
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

_ADDRESS = "TEST_FORK_SERVER"
_MODULES = ("spansieve", "spansieve.server.worker")
# Python or a C library reads these once, as it loads. A command that changes one of them starts cold.
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "TMPDIR", "SQLITE_", "GRPC_")
_LIMITS = (resource.RLIMIT_CORE, resource.RLIMIT_FSIZE, resource.RLIMIT_NOFILE)
_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


@contextmanager
def fork_server():
    """Within the block, `Popen` forks, here and in child processes. Every fork is killed when the block ends."""
    if _ADDRESS in os.environ or sys.platform != "linux":  # the system libraries of macOS do not survive a fork
        yield
        return
    env = {name: value for name, value in os.environ.items() if not name.startswith(("SPANSIEVE_", "OTEL_"))}
    env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # a fork would lose any further thread
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/socket")
        listener.listen()
        command = [sys.executable, "-P", __file__, str(listener.fileno())]
        options = {"env": env, "pass_fds": [listener.fileno()], "start_new_session": True}
        # The server ends when its input closes, which also happens if this process is killed.
        with subprocess.Popen(command, stdin=subprocess.PIPE, **options):
            listener.close()
            os.environ[_ADDRESS] = f"{folder}/socket"
            try:
                yield
            finally:
                del os.environ[_ADDRESS]


def _start_variables(env):
    return {name: value for name, value in env.items() if name.startswith(_READ_AT_START) and name != "PYTHONPATH"}


_OUR_START_VARIABLES = _start_variables(os.environ)


def _can_fork(command, env):
    if _ADDRESS not in os.environ or not isinstance(command, list) or _start_variables(env) != _OUR_START_VARIABLES:
        return False
    words = [word for word in command[:4] if word != "-P"]
    return any(words[:3] == [sys.executable, "-m", module] for module in _MODULES)


class Popen(subprocess.Popen):
    """A `subprocess.Popen` that asks the fork server for `python -m spansieve`, and starts anything else as usual."""

    _server = None

    def _execute_child(self, *arguments):
        command, _, _, _, pass_fds, cwd, env, _, _, _, *pipes = arguments[:16]
        env, wants_own_group = os.environ if env is None else env, arguments[21]
        if not _can_fork(command, env):
            super()._execute_child(*arguments)
            return
        streams = (pipes[0], pipes[3], pipes[5])  # the child's ends
        files = {number: number if end == -1 else end for number, end in enumerate(streams)}
        files |= {number: number for number in pass_fds}
        request = {
            "command": [os.fspath(word) for word in command],
            "env": {name: os.fspath(value) for name, value in env.items()},
            "cwd": Path(cwd or ".").absolute(),
            "files": list(files),
            "group": 0 if wants_own_group else os.getpgrp(),
            "limits": {limit: resource.getrlimit(limit) for limit in _LIMITS},
            "ignored": [number for number in _SIGNALS if signal.getsignal(number) == signal.SIG_IGN],
        }
        with socket.socket(socket.AF_UNIX) as link:
            link.connect(os.environ[_ADDRESS])
            socket.send_fds(link, [b"."], list(files.values()))
            self._server = Connection(link.detach())
        self._server.send(request)
        self._close_pipe_fds(*pipes)
        self._status_lock = threading.Lock()
        self.pid = self._server.recv()

    def poll(self):
        if self._server is None:
            return super().poll()
        with self._status_lock:
            if self.returncode is None and self._server.poll():
                self.returncode = self._server.recv()
        return self.returncode

    def wait(self, timeout=None):
        if self._server is None:
            return super().wait(timeout)
        if self.returncode is None:
            self._server.poll(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def _warm_up():
    path = list(sys.path)
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from spansieve.config.keys import Key
    from spansieve.config.load import load_settings
    from spansieve.server.worker.batches import Batcher
    from spansieve_model.signals import TRACES
    from support import otlp, planted

    for package in map(importlib.import_module, ("spansieve.server", "spansieve.tools", "spansieve_exporters")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    batcher = Batcher(load_settings(names="fast"), Key("a-key-that-no-test-uses-0123456789"))
    batcher.warm_up()
    list(batcher.masked_batches(TRACES, otlp.traces(otlp.chat(", ".join(each.value for each in planted.VALUES)))))
    sys.path[:] = path
    gc.collect()
    gc.freeze()  # otherwise each fork's first collection would copy every page


def _serve(listener):
    """Fork for each request and report each exit status. Returns only in a fork, with its request and files."""
    if sys.stdin in select.select([listener, sys.stdin], [], [])[0]:
        sys.exit()  # no test needed a fork
    _warm_up()
    running = {}  # a file that becomes readable when the fork ends -> (pid, the connection to its caller)
    while sys.stdin not in (ready := select.select([listener, sys.stdin, *running], [], [])[0]):
        for ended in running.keys() & ready:
            pid, caller = running.pop(ended)
            os.close(ended)
            with caller, suppress(OSError):
                caller.send(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        if listener not in ready:
            continue
        link, _ = listener.accept()
        files = socket.recv_fds(link, 1, 16)[1]
        caller = Connection(link.detach())
        with suppress(EOFError, OSError):  # a test may kill the caller at any time
            request = caller.recv()
            if (pid := os.fork()) == 0:
                for each in (listener, caller, *(other for _, other in running.values())):
                    each.close()
                return request, files
            running[os.pidfd_open(pid)] = pid, caller
            with suppress(OSError):  # a caller that is not a fork has its group in another session
                os.setpgid(pid, request["group"])
            caller.send(pid)
        for file in files:
            os.close(file)
    _kill_session()
    sys.exit()


def _kill_session():
    for pid in {int(entry.name) for entry in Path("/proc").glob("[0-9]*")} - {os.getpid()}:
        with suppress(ProcessLookupError):
            if os.getsid(pid) == os.getpid():
                os.kill(pid, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()


def _take_files(numbers, files):
    """Give each file the number that the caller asked for, and close all others."""
    spare = max(*numbers, *files) + 1
    moved = [fcntl.fcntl(file, fcntl.F_DUPFD, spare) for file in files]
    for number, file in zip(numbers, moved, strict=True):
        os.dup2(file, number)
    for number in {int(entry.name) for entry in Path("/proc/self/fd").iterdir()} - set(numbers):
        with suppress(OSError):
            os.close(number)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        old, buffering = getattr(sys, name), 1 if name == "stderr" else -1
        stream = open(number, old.mode, buffering, old.encoding, old.errors, "\n", closefd=False)  # noqa: SIM115
        stream.buffer.raw.name = old.name
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _search_path(env):
    return [str(Path(entry).absolute()) for entry in env.get("PYTHONPATH", "").split(os.pathsep) if entry]


def _run(request, files):
    """Become the process that the request describes."""
    _take_files(request["files"], files)
    for limit, values in request["limits"].items():
        resource.setrlimit(limit, values)
    for number in request["ignored"]:
        signal.signal(number, signal.SIG_IGN)
    installed = [entry for entry in sys.path if entry not in _search_path(os.environ)]
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    command = request["command"]
    sys.path[:] = [*([] if command[1] == "-P" else [str(Path.cwd())]), *_search_path(os.environ), *installed]
    importlib.invalidate_caches()
    subprocess.Popen = Popen  # so that workers, and the sidecar that `demo` starts, are forks too
    sys.argv = command[command.index("-m") + 1 :]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _run(*_serve(socket.socket(fileno=int(sys.argv[1]))))
