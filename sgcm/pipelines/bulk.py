"""Many inputs: read in pools so that memory stays flat, and shared out when several processes run."""

import atexit
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import torch
from transformers import logging

Item = TypeVar("Item")

POOL_ROWS = 512
POOL_CHARACTERS = 4_000_000


def pools(
    items: Iterable[Item], characters: Callable[[Item], float], rows: int | None = None, whole_only: bool = False
) -> Iterator[list[Item]]:
    """If reading an item fails, those before it still come first, unless pools must be the same on every run."""
    pool: list[Item] = []
    held = 0.0
    try:
        for item in items:
            pool.append(item)
            held += characters(item)
            if len(pool) == (rows or POOL_ROWS) or held > POOL_CHARACTERS:
                yield pool
                pool, held = [], 0
    except Exception:
        if pool and not whole_only:
            yield pool
        raise
    if pool:
        yield pool


def is_launched_in_parallel() -> bool:
    return int(os.environ.get("WORLD_SIZE", "1")) > 1


def place_for_this_process(model: Any, device: Any) -> Any:
    """Within a process group, `Pipeline` leaves a model where it is. Return the device."""
    if is_launched_in_parallel() and not hasattr(model, "hf_device_map"):
        if device is None and torch.cuda.is_available():
            device = int(os.environ.get("LOCAL_RANK", "0"))
        if device not in (None, -1):
            model.to(device)
    return device


class Processes:
    """Those that were launched together, or this one alone."""

    def __init__(self, device: torch.device) -> None:
        self.index, self.count = 0, 1
        self.wait: Callable[[], None] = lambda: None
        if is_launched_in_parallel():
            from accelerate import PartialState

            joined = torch.distributed.is_initialized()
            state = PartialState(cpu=device.type == "cpu")
            if not joined:  # a process that exits with its group's threads running can abort
                atexit.register(state.destroy_process_group)
            self.index, self.count, self.wait = state.process_index, state.num_processes, state.wait_for_everyone

    def own_share(self, items: Iterable[Item]) -> Iterator[Item]:
        return islice(items, self.index, None, self.count)


def shared_out(
    all_pools: Iterable[list[Item]], answer: Callable[[list[Item]], list[Any]], device: torch.device
) -> Iterator[list[Any]]:
    """Each process answers a share of each pool, and all of them get all the answers, in order."""
    from accelerate.utils import gather_object

    logging.get_logger("transformers").warning_once(
        "The processes share this stream, so all of them must read it. To read it in one alone, pass shard=False."
    )
    processes, all_pools = Processes(device), iter(all_pools)
    while True:
        pool = next(all_pools, [])  # a process whose rows end sooner has to say so
        if len(set(gather_object([hashlib.sha256(repr(pool).encode()).digest()]))) > 1:
            # A program that gives each process rows of its own has shared them out already.
            yield answer(pool)
            yield from map(answer, all_pools)
            return
        if not pool:
            return
        shares = gather_object([answer(list(processes.own_share(pool)))])
        yield [shares[index % processes.count][index // processes.count] for index in range(len(pool))]
