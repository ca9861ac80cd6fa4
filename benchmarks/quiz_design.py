"""How well the judge tells the questions that teachers accepted in Quiz Design (Laban et al. 2022) from the rest.

The writer's figure is its own score for the same words: the mean log-probability of answer and question.
"""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path

import torch

from benchmarks.common import parser, report
from sgcm.asking.search import load_sgcm
from sgcm.checkpoints import QUIZ_JUDGE, QUIZ_WRITER, checkpoint
from sgcm.processing.overlap import closest_sentence
from sgcm.processing.question_types import FACTUAL
from sgcm.quiz.cases import case_at
from sgcm.quiz.judge import Judge
from sgcm.quiz.outline import Outline
from sgcm.quiz.prompts import Prompts
from sgcm.readers.document import Document
from sgcm.runtime.products import choose_precision


def area_under_curve(scores: Sequence[float], labels: Sequence[int]) -> float:
    values, accepted = torch.tensor(scores), torch.tensor(labels).bool()
    return round(float((values[accepted, None] - values[None, ~accepted]).sign().mean() + 1) / 2, 3)


@torch.inference_mode()
def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("file", type=Path, help="quiz-design.jsonl.gz: the data set's groups, one a line")
    args = arguments.parse_args()
    device = torch.device("cpu")
    judge = Judge(checkpoint(QUIZ_JUDGE), device, choose_precision("auto", device))
    model, processor = load_sgcm(QUIZ_WRITER, device)
    prompts, cases, labels, written = Prompts(processor), [], [], []
    with gzip.open(args.file, "rt", encoding="utf-8") as file:
        groups = [json.loads(line) for line in file]
    for group in groups:
        outline, answer = Outline(Document.from_text(group["context"]), everything=True), group["answer_span"]
        place = group["context"].find(answer)
        at = outline.index_at(place) if place >= 0 else closest_sentence([one.text for one in outline.lines], answer)
        prompt = prompts.write(outline, at, None)
        assert prompt
        source = torch.tensor([prompt.token_ids])
        encoded = model.model.encoder(source, salience_labels=torch.tensor([prompt.salience_labels]))
        for one in group["questions"]:
            target = torch.tensor([prompts.target([FACTUAL, answer, one["question"]])])
            written.append(-float(model(encoder_outputs=encoded, labels=target).loss))
            cases.append(case_at(outline, at, one["question"], answer))
            labels.append(one["label"])
    verdicts = judge(cases)
    figures = {
        "questions": len(labels),
        "accepted": sum(labels),
        "judge, all three tests": area_under_curve([one.sound for one in verdicts], labels),
        "judge, right": area_under_curve([one.right for one in verdicts], labels),
        "writer": area_under_curve(written, labels),
    }
    report(figures, args.output)


if __name__ == "__main__":
    main()
