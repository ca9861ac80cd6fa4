"""Fit the German semantic role labeller on the Universal PropBank's dev split, and score it on the test split."""

import argparse
import json
from pathlib import Path

from sgcm.data import propbank
from sgcm.training.roles import accuracies, fit, to_examples
from sgcm_cli.errors import plain_errors

CREDIT = "Fitted to UP_German-GSD (Jindal et al. 2022) and UD_German-GSD (McDonald et al. 2013). CC BY-SA 4.0."

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="with de_gsd-ud-{dev,test}.conllu.gz and de_gsd-up-{dev,test}.conllup.gz"
    )
    parser.add_argument("output", type=Path, help="the file of weights to write")
    args = parser.parse_args()
    with plain_errors():
        training, held_out = (
            to_examples(
                propbank.read(args.folder / f"de_gsd-ud-{name}.conllu.gz", args.folder / f"de_gsd-up-{name}.conllup.gz")
            )
            for name in ("dev", "test")
        )
        labeller = fit(training)
        weights = {feature: row.tolist() for feature, row in labeller.weights.items()}
        content = {"credit": CREDIT, "roles": labeller.roles, "weights": weights}
        args.output.write_text(json.dumps(content, separators=(",", ":")) + "\n", encoding="utf-8")
        print(json.dumps(accuracies(labeller, training, held_out), indent=2))
