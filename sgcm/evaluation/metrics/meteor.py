"""METEOR 1.5 (Denkowski and Lavie 2014)."""

import shutil
from collections.abc import Sequence

from sgcm.evaluation.measures import Measure, mean_of
from sgcm.evaluation.metrics.base import QuestionMetric, lower_tokens
from sgcm.extras import import_extra


class Meteor(QuestionMetric):
    """Corpus METEOR by the Java tool in pycocoevalcap, on which published figures rest. NLTK's differs."""

    def check_installation(self) -> None:
        import_extra("pycocoevalcap.meteor.meteor", "papers")
        if not shutil.which("java"):
            raise OSError("METEOR needs Java, and there is no `java` on the PATH.")

    def measure(self, predictions: Sequence[str], references: Sequence[str]) -> dict[str, Measure]:
        self.check_installation()
        from pycocoevalcap.meteor import meteor

        # Tokenising also keeps line ends and the tool's separator, |||, out of its input.
        lines = [[" ".join(lower_tokens(text)) for text in pair] for pair in zip(references, predictions, strict=True)]
        wanted, predicted = ({number: [pair[side]] for number, pair in enumerate(lines)} for side in (0, 1))
        score, _ = meteor.Meteor().compute_score(wanted, predicted)
        return {"meteor": mean_of("METEOR 1.5, corpus, lower-cased", [score], unit="corpus")}
