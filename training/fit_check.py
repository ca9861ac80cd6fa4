"""Fit the German check: python training/fit_check.py mlqa.de.jsonl.gz"""

import argparse
import json
from pathlib import Path

from sgcm.checkpoints import GERMAN_CHECKPOINT
from sgcm.german.check import WEIGHTS_FILE
from sgcm.pipelines import load_pipeline
from sgcm.training import pointer_check

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("file", type=Path, help="MLQA's German questions, as gzipped JSON Lines")
    arguments.add_argument("--labels", type=Path, default=ROOT / "training/german/check-labels.csv")
    arguments.add_argument("--model", default=GERMAN_CHECKPOINT)
    args = arguments.parse_args()
    examples = pointer_check.examples(load_pipeline(args.model).asker, args.file, args.labels)
    report = json.dumps(pointer_check.calibration(examples), indent=2)
    (ROOT / "sgcm/german" / WEIGHTS_FILE).write_text(json.dumps(pointer_check.fit(examples), indent=0) + "\n")
    (ROOT / "results/german/check.json").write_text(report + "\n")
    print(report)
