"""BERTScore (Zhang et al. 2020)."""

import warnings
from collections.abc import Sequence

from transformers import AutoTokenizer

from sgcm.evaluation.measures import Measure, mean_of
from sgcm.evaluation.metrics.base import QuestionMetric
from sgcm.extras import import_extra


class BertScore(QuestionMetric):
    """bert-score's F1, by default with roberta-large and rescaled. An empty question scores 0."""

    def check_installation(self) -> None:
        import_extra("bert_score", "papers")

    def measure(
        self,
        predictions: Sequence[str],
        references: Sequence[str],
        model_type: str = "roberta-large",
        num_layers: int | None = None,
        rescale_with_baseline: bool = True,
    ) -> dict[str, Measure]:
        scorer = import_extra("bert_score", "papers").BERTScorer(
            model_type, num_layers, lang="en", rescale_with_baseline=rescale_with_baseline
        )
        # bert-score asks for the leading space in each call, which transformers 5 ignores.
        scorer._tokenizer = AutoTokenizer.from_pretrained(model_type, add_prefix_space=True)
        pairs = list(zip(predictions, references, strict=True))
        written = [pair for pair in dict.fromkeys(pairs) if all(map(str.strip, pair))]
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The given NumPy array is not writable")  # bert-score only reads it
            scores = scorer.score(*map(list, zip(*written, strict=True)))[2].tolist() if written else []
        score_of = dict(zip(written, scores, strict=True))
        protocol = f"BERTScore F1, {model_type}, {'rescaled' if rescale_with_baseline else 'raw'}"
        return {"bertscore": mean_of(protocol, (score_of.get(pair, 0.0) for pair in pairs))}
