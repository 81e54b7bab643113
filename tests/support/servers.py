"""Run other programs as servers on loopback."""

import subprocess
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from support.sidecar import free_port, wait

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_address():
    return f"127.0.0.1:{free_port()}"


def fetch(url):
    """The body of the reply, or None if the request fails."""
    with suppress(OSError), _direct.open(url, timeout=30) as reply:
        return reply.read().decode()


def eventually(condition):
    return wait(condition, seconds=180)


@contextmanager
def running(*command, ready, **options):
    """Start a server, wait until `ready()` is true, and stop it after the block. A failed test shows its output."""
    with TemporaryFile("w+") as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options)
        try:
            eventually(lambda: process.poll() is not None or ready())
            assert process.poll() is None, f"{command[0]} ended at once"
            yield process
        finally:
            process.terminate()
            try:
                process.wait(60)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
            log.seek(0)
            print(f"--- {Path(command[0]).name} ---\n{log.read()[-5000:]}")
