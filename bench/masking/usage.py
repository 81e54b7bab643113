"""Read a program's CPU time and memory, and wait until it has delivered everything. Linux only."""

import ctypes
import time

import psutil

from support.sidecar import wait

_LIBC = ctypes.CDLL(None)


def family(pid):
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def cpu_seconds(processes):
    """Reads each process's own clock, since psutil's ticks of 10 ms are too coarse for a run of 100 ms."""
    total, clock = 0.0, ctypes.c_int()
    for process in processes:
        if _LIBC.clock_getcpuclockid(process.pid, ctypes.byref(clock)):
            raise psutil.NoSuchProcess(process.pid)
        total += time.clock_gettime(clock.value)
    return total


def megabytes(processes):
    """Proportional set size, which counts a shared page once."""
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def wait_for(backend, signal, items):
    """Wait until the backend has received that many spans or records, and empty it."""
    counts = []

    def arrived():
        while backend.bodies:
            counts.append(signal.count(signal.parse(backend.bodies.pop()[1])))
        return sum(counts) >= items

    wait(arrived, 300)
