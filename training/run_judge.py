"""Train the quiz's judge: python training/run_judge.py [RECIPE.yaml] [--flag value ...]"""

import sys
from pathlib import Path

from sgcm.training.arguments import parse_recipe
from sgcm.training.process import prepare_process
from sgcm.training.quiz_run import JudgeArguments, train_judge
from sgcm_cli.errors import plain_errors

if __name__ == "__main__":
    prepare_process()
    with plain_errors():
        train_judge(parse_recipe(sys.argv[1:], Path(__file__).parent / "recipes/quiz/judge-1.yaml", JudgeArguments))
