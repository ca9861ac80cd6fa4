"""What the benchmarks share."""

import argparse
import json
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import torch
from transformers import logging

import sgcm
from sgcm.checkpoints import locate
from sgcm.data.corpora import DataArguments, load_split

T = TypeVar("T")

logging.set_verbosity_error()
logging.disable_progress_bar()


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--data_dir", help="a local copy of FairytaleQA")
    arguments.add_argument("--model", type=locate, default=sgcm.checkpoint(sgcm.DEFAULT_CHECKPOINT))
    arguments.add_argument("--output", type=Path, help="also write the figures to this JSON file")
    return arguments


def fairytaleqa(data_dir: str | None, split: str) -> list[dict[str, Any]]:
    return list(load_split(DataArguments(data_dir=data_dir), split) or ())


def spread(rows: list[T], count: int) -> list[T]:
    """`count` rows, evenly spaced; repeated if there are too few."""
    return [rows[index * len(rows) // count] for index in range(count)]


def timed(work: Callable[..., T], *args: Any, **kwargs: Any) -> tuple[T, float]:
    start = time.perf_counter()
    result = work(*args, **kwargs)
    return result, time.perf_counter() - start


def own_process() -> ProcessPoolExecutor:
    """A fresh process, so that no engine inherits another's threads or memory."""
    return ProcessPoolExecutor(1, get_context("spawn"))


def peak_gigabytes() -> float:
    if sys.platform == "linux":  # ru_maxrss would start from the parent's
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9


def report(figures: dict[str, Any], output: Path | None) -> None:
    machine = {
        "cpu": torch.cpu.get_capabilities()["cpu_name"],
        "threads": torch.get_num_threads(),
        "torch": torch.__version__,
    }
    text = json.dumps({"machine": machine, **figures}, indent=2)
    print(text)
    if output:
        output.write_text(text + "\n")
