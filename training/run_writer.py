"""Train the quiz's writer: python training/run_writer.py [RECIPE.yaml] [--flag value ...]"""

import sys
from pathlib import Path

from sgcm.training.arguments import parse_recipe
from sgcm.training.process import prepare_process
from sgcm.training.quiz_run import WriterArguments, train_writer
from sgcm_cli.errors import plain_errors

if __name__ == "__main__":
    prepare_process()
    with plain_errors():
        train_writer(parse_recipe(sys.argv[1:], Path(__file__).parent / "recipes/quiz/writer-1.yaml", WriterArguments))
