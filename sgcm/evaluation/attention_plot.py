"""The pointer paper's Figures 4 and 5: where the decoder looked, for each word of a question."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from sgcm.extras import import_extra

INCHES_PER_WORD = 0.3


def plot_attention(result: Mapping[str, Any], path: str | Path) -> None:
    """Draw a result that the pipeline gave with `attention=True`."""
    if "attention" not in result:
        raise ValueError("This result has no attention scores. Ask a pointer-generator with attention=True.")
    source, scores = result["attention"]["words"], torch.tensor(result["attention"]["scores"])
    question = [f"{token['text']} ({token['decision']})" for token in result["tokens"]]
    panels = {"Weights, which make the context": scores.softmax(-1), "Raw scores, which are the copy scores": scores}
    size = (7 + 2 * INCHES_PER_WORD * len(question), 2.5 + INCHES_PER_WORD * len(source))
    figure = import_extra("matplotlib.figure", "papers").Figure(figsize=size, layout="constrained")
    for axes, (title, values) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        figure.colorbar(axes.imshow(values.T.numpy(), cmap="Blues", aspect="auto"))
        axes.set_title(title)
        # Without parse_math, words with dollar signs would be read as formulas.
        axes.set_xticks(range(len(question)), question, rotation=90, parse_math=False)
        axes.set_yticks(range(len(source)), source, parse_math=False)
    figure.savefig(path, dpi=100)
