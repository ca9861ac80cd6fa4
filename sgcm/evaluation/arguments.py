"""How a checkpoint is asked and scored."""

from dataclasses import dataclass

from transformers.hf_argparser import HfArg

from sgcm.checkpoints import locate
from sgcm.configuration import SGCMConfig
from sgcm.evaluation.metrics import NAMES, load
from sgcm.runtime.products import PRECISIONS


@dataclass
class ScoringArguments:
    metrics: list[str] = HfArg(
        default_factory=lambda: ["coco", "q_bleu", "sacrebleu"],
        help="The metrics to report.",
        metadata={"choices": NAMES},
    )
    precision: str = HfArg(default="auto", help="The precision of scoring.", metadata={"choices": PRECISIONS})
    num_beams: int | None = HfArg(default=None, help="Beams when scoring. Default: the checkpoint's.")
    untyped: bool = HfArg(default=False, help="Give the model no question type.")
    plain_search: bool = HfArg(default=False, help="Score the best beam, without the pipeline's checks.")
    gold_salience: bool = HfArg(default=False, help="Give a plain search the labels, which rest on the reference.")
    consensus: bool = HfArg(default=False, help="Choose each question by consensus.")
    voters: list[str] = HfArg(default_factory=list, help="More checkpoints for the consensus.")

    def __post_init__(self) -> None:
        self.plain_search |= self.gold_salience
        self.consensus |= bool(self.voters)
        if self.plain_search and self.consensus:
            raise ValueError("A plain search, which gold salience needs too, has no consensus.")

    def check(self, use_salience: bool = True) -> None:
        """Raise now what would otherwise end long work."""
        if self.gold_salience and not use_salience:
            raise ValueError("A model without salience cannot be given gold salience.")
        for name in self.metrics:
            load(name).check_installation()
        for voter in self.voters:
            if SGCMConfig.get_config_dict(locate(voter))[0].get("model_type") != SGCMConfig.model_type:
                raise ValueError(f"The voter {voter} is not an SGCM checkpoint.")

    @property
    def method(self) -> str:
        way = "the pipeline"
        if self.plain_search:
            way = "plain search" + " with gold salience, which rests on the references" * self.gold_salience
        elif self.consensus:
            way = f"consensus of {1 + len(self.voters)} model{'s' * bool(self.voters)}"
        if self.num_beams:
            way += f", {self.num_beams} beam{'s' * (self.num_beams > 1)}"
        return f"{way}{', no type given' * self.untyped}, precision {self.precision}"
