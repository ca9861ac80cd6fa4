"""Train SGCM: accelerate launch training/run_sgcm.py [RECIPE.yaml] [--flag value ...]"""

import sys
from pathlib import Path

from sgcm.training.arguments import parse_recipe
from sgcm.training.process import prepare_process
from sgcm.training.run import run
from sgcm_cli.errors import plain_errors

if __name__ == "__main__":
    prepare_process()
    with plain_errors():
        run(parse_recipe(sys.argv[1:], default_recipe=Path(__file__).parent / "recipes" / "stories.yaml"))
