"""Settings for a whole process. They are for a script to make, not for the library."""

import os

import psutil
import torch

from sgcm.runtime.allocator import keep_freed_memory


def prepare_process() -> None:
    """Call it first in a training script."""
    keep_freed_memory()
    if _has_the_launchers_default_threads():
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else psutil.cpu_count()
        cores = min(usable, psutil.cpu_count(logical=False) or usable)
        torch.set_num_threads(max(1, cores // int(os.environ.get("LOCAL_WORLD_SIZE", "1"))))


def _has_the_launchers_default_threads() -> bool:
    """`accelerate launch` gives a process one thread unless its caller names a number, which then stands."""
    if "ACCELERATE_DYNAMO_BACKEND" not in os.environ or not (launcher := psutil.Process().parent()):
        return False
    flags = " ".join(launcher.cmdline()).replace("-", "_")
    return "OMP_NUM_THREADS" not in launcher.environ() and "num_cpu_threads_per_process" not in flags
