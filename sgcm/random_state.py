"""Work that is done on first use must not move a caller's seeded generators."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import torch


@contextmanager
def keeping_random_state() -> Iterator[None]:
    """New layers draw their weights before they are loaded, and some libraries draw numbers when they are imported."""
    state = random.getstate()
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        random.setstate(state)
