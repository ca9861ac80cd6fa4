"""Train a pointer-generator: accelerate launch training/run_pointer.py [RECIPE.yaml] [--flag value ...]"""

import sys
from pathlib import Path

from sgcm.training.arguments import PointerArguments, parse_recipe
from sgcm.training.pointer_trainer import build_pointer_trainer
from sgcm.training.process import prepare_process
from sgcm.training.run import run
from sgcm_cli.errors import plain_errors

DEFAULT_RECIPE = Path(__file__).parent / "recipes" / "german" / "pointer-generator-de.yaml"

if __name__ == "__main__":
    prepare_process()
    with plain_errors():
        run(parse_recipe(sys.argv[1:], DEFAULT_RECIPE, PointerArguments), build_pointer_trainer)
