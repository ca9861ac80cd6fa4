"""Makes quizzes with whichever sgcm is first on the path, so it uses only what every release offers.

It reads `{"texts": [...], "model": ..., "options": {...}}` from standard input. A text is an input of the pipeline, or
`{"path": ...}` for a file.
"""

import json
import resource
import sys
import time
import warnings
from pathlib import Path
from typing import Any

from transformers import pipeline

import sgcm.readers

WARM_UP = "Ola owns a goat. She keeps it in a shed because the nights are cold."


def context_of(text: Any) -> Any:
    if isinstance(text, str) or "path" not in text:
        return text
    read = getattr(sgcm.readers, "load_document", sgcm.readers.read_document)
    return read(Path(text["path"]))


def main() -> None:
    job = json.load(sys.stdin)
    warnings.simplefilter("ignore")
    ask = pipeline("question-generation", model=job["model"])
    ask(WARM_UP, **{**job["options"], "num_questions": 1})
    quizzes = []
    for context in map(context_of, job["texts"]):
        started, used = time.perf_counter(), time.process_time()
        results = ask(context, **job["options"])
        seconds = {"seconds": time.perf_counter() - started, "processor seconds": time.process_time() - used}
        quizzes.append({"results": results, **{name: round(value, 1) for name, value in seconds.items()}})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    json.dump({"quizzes": quizzes, "peak gigabytes": round(peak, 2)}, sys.stdout)


if __name__ == "__main__":
    main()
