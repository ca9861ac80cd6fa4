"""The paper's Figure 2: validation scores against the threshold eta."""

from collections.abc import Mapping
from pathlib import Path

from sgcm.evaluation.reports import Report
from sgcm.extras import import_extra

PANELS = {
    "Scores over questions": ("rouge_l", "q_bleu_3"),
    "HCD scores, over sections": ("hcd_precision", "hcd_recall", "hcd_f1"),
}


def plot_eta_sweep(reports: Mapping[float, Report], path: Path) -> None:
    etas = sorted(reports)
    scores = [reports[eta]["scores"] for eta in etas]
    panels = {title: [name for name in names if name in scores[0]] for title, names in PANELS.items()}
    panels = {title: names for title, names in panels.items() if names} or {"Scores": list(scores[0])}
    figure = import_extra("matplotlib.figure", "papers").Figure(figsize=(5.5 * len(panels), 4.5), layout="constrained")
    for axes, (title, names) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
        for name in names:
            axes.plot(etas, [one[name]["value"] for one in scores], marker="o", label=scores[0][name]["protocol"])
            if scores[0][name]["interval"]:
                axes.fill_between(etas, *zip(*(one[name]["interval"] for one in scores), strict=True), alpha=0.15)
        axes.set(title=title, xlabel="eta", ylabel="validation score, with its 95% interval", xticks=etas)
        axes.legend(fontsize="small", loc="upper center", bbox_to_anchor=(0.5, -0.15))
    figure.savefig(path, dpi=100)
