"""Fit the weights by which a quiz ranks pairs and options, to labelled candidates that the judge was not trained on."""

import argparse
import json
from functools import cache
from pathlib import Path

import torch

from sgcm.checkpoints import QUIZ_JUDGE, locate
from sgcm.data.quiz_texts import QuizTexts, read_lines
from sgcm.quiz.judge import Judge
from sgcm.quiz.outline import Outline
from sgcm.runtime.products import choose_precision
from sgcm.training.ranking import fit
from sgcm_cli.errors import plain_errors

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("candidates", type=Path, help="a file of labelled candidates, beside its texts.jsonl")
    parser.add_argument("output", type=Path, help="the file of weights to write")
    parser.add_argument("--judge", default=QUIZ_JUDGE)
    parser.add_argument("--data_dir", help="local copies of the public texts")
    args = parser.parse_args()
    with plain_errors():
        texts, cpu = QuizTexts(args.candidates.parent, args.data_dir), torch.device("cpu")
        judge = Judge(locate(args.judge), cpu, choose_precision("auto", cpu))
        weights = fit(read_lines(args.candidates), cache(lambda source: Outline(texts.document(source))), judge)
        args.output.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
