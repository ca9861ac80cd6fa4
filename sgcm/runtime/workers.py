"""One batch on each core. The decoder's operations are too small to share well between cores."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeVar

import torch

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

MAX_WORKERS = 4  # they share one interpreter lock, and each holds a batch in memory
_STARTING = threading.Lock()


class Workers:
    """Threads that divide torch's threads among them. They last, as each keeps its own compiled kernels."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self.count = max(count for count in range(1, MAX_WORKERS + 1) if self.threads % count == 0)
        self._pool = ThreadPoolExecutor(self.count, "sgcm")
        all_started = threading.Barrier(self.count)

        def take_share(_: int) -> None:
            torch.get_num_threads()  # a thread's first call would reset its count
            torch.set_num_threads(self.threads // self.count)
            all_started.wait()

        list(self._pool.map(take_share, range(self.count)))
        torch.set_num_threads(self.threads)  # the last call also sets the default for threads yet to start

    def map(self, work: Callable[[Job], Outcome], jobs: Sequence[Job]) -> list[Outcome]:
        return list(self._pool.map(work, jobs))


@lru_cache(maxsize=1)
def _workers(threads: int, process: int) -> Workers:
    return Workers(threads)


def current_workers(device: torch.device) -> Workers | None:
    """None where there is nothing to divide. A forked process, which has lost the threads, gets its own."""
    if device.type != "cpu":  # a GPU gains nothing, and MPS crashes when two threads use it
        return None
    with _STARTING:
        workers = _workers(torch.get_num_threads(), os.getpid())
    return workers if workers.count > 1 else None


def batched(jobs: Sequence[Job], size: int) -> list[Sequence[Job]]:
    return [jobs[start : start + size] for start in range(0, len(jobs), size)]


def map_batches(
    work: Callable[[Sequence[Job]], list[Outcome]], jobs: Sequence[Job], size: int, device: torch.device
) -> list[Outcome]:
    """Each job's outcome, from `work` on batches of them."""
    batches = batched(jobs, size)
    workers = current_workers(device) if len(batches) > 1 else None
    return [outcome for own in (workers.map if workers else map)(work, batches) for outcome in own]
