"""Many inputs: read in pools so that memory stays flat, and shared out when several processes run."""

import atexit
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import torch
from transformers import logging

POOL_ROWS = 512
POOL_CHARACTERS = 4_000_000

Answer = Callable[[Sequence[Any]], list[Any]]  # gives, for each request, its results or the error that it raised


def pools(requests: Iterable[Any]) -> Iterator[list[Any]]:
    """If reading a row fails, the rows before it still come first."""
    pool: list[Any] = []
    characters = 0
    try:
        for request in requests:
            pool.append(request)
            characters += len(request.context)
            if len(pool) == POOL_ROWS or characters > POOL_CHARACTERS:
                yield pool
                pool, characters = [], 0
    except Exception:
        yield pool
        raise
    yield pool


def is_launched_in_parallel() -> bool:
    return int(os.environ.get("WORLD_SIZE", "1")) > 1


def join_processes(device: torch.device) -> Any:
    """Accelerate's view of the launched processes."""
    from accelerate import PartialState

    joined = torch.distributed.is_initialized()
    state = PartialState(cpu=device.type == "cpu")
    if not joined:  # a process that exits with its group's threads running can abort
        atexit.register(state.destroy_process_group)
    return state


def shared_out(all_pools: Iterable[list[Any]], answer: Answer, device: torch.device) -> Iterator[list[Any]]:
    """Each process answers a share of each pool, and all of them get all the answers, in order."""
    from accelerate.utils import gather_object

    logging.get_logger("transformers").warning_once(
        "The processes share this stream, so all of them must read it. To read it in one alone, pass shard=False."
    )
    state = join_processes(device)
    count, same_rows = state.num_processes, True
    for pool in all_pools:
        # A program that gives each process rows of its own has shared them out already.
        same_rows = same_rows and len(set(gather_object([hashlib.sha256(repr(pool).encode()).digest()]))) == 1
        if same_rows:
            shares = gather_object([answer(pool[state.process_index :: count])])
            yield [shares[index % count][index // count] for index in range(len(pool))]
        else:
            yield answer(pool)
