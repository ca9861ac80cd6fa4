"""Train once for each eta, and plot the scores: python training/sweep_eta.py [RECIPE.yaml] [--etas 0.4 0.5] [flags]"""

import argparse
from pathlib import Path

from sgcm.evaluation.eta_plot import plot_eta_sweep
from sgcm.extras import import_extra
from sgcm.training.arguments import parse_recipe
from sgcm.training.process import prepare_process
from sgcm.training.run import run
from sgcm_cli.errors import plain_errors

DEFAULT_RECIPE = Path(__file__).parent / "recipes" / "short.yaml"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags are run_sgcm.py's.", allow_abbrev=False)
    parser.add_argument("--etas", type=float, nargs="+", default=[0.31, 0.51, 0.71])
    sweep, flags = parser.parse_known_args()
    import_extra("matplotlib", "papers")
    folder = Path(parse_recipe(flags, DEFAULT_RECIPE).training.output_dir)
    reports = {}
    for eta in sweep.etas:
        own = ["--eta", str(eta), "--output_dir", str(folder / f"eta-{eta}"), "--do_predict", "false"]
        if (report := run(parse_recipe([*flags, *own], DEFAULT_RECIPE)).get("validation")) is None:
            raise ValueError("A sweep needs a validation split, and one process.")
        reports[eta] = report
    plot_eta_sweep(reports, folder / "eta.png")
    print(f"Plotted {folder / 'eta.png'}")


if __name__ == "__main__":
    prepare_process()
    with plain_errors():
        main()
