"""How often a model that plays no part in making a quiz gives the quiz's answers, and the data sets' own."""

import random
from collections import defaultdict
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from benchmarks.common import fairytaleqa, parser, report
from sgcm.data.corpora import DataArguments, load_split
from sgcm.pipelines import load_pipeline
from sgcm.processing.question_types import CAUSE, FEELING, OUTCOME
from sgcm.processing.words import content, shared_share
from sgcm.runtime.workers import map_batches

JUDGE = "google/flan-t5-base"
AGREEING = 0.5
LONGEST_PASSAGE = 200  # words

Pair = dict[str, Any]


def judged(pairs: list[Pair]) -> list[bool]:
    tokenizer, model = AutoTokenizer.from_pretrained(JUDGE), AutoModelForSeq2SeqLM.from_pretrained(JUDGE)

    @torch.inference_mode()
    def answer(batch: Any) -> list[str]:
        prompts = [f"Read this and answer the question.\n\n{one['context']}\n\n{one['question']}" for one in batch]
        replies = model.generate(**tokenizer(prompts, padding=True, return_tensors="pt"), max_new_tokens=24)
        return tokenizer.batch_decode(replies, skip_special_tokens=True)

    replies = map_batches(answer, pairs, 16, model.device)
    return [
        shared_share(content(reply), content(one["answer"])) >= AGREEING
        for reply, one in zip(replies, pairs, strict=True)
    ]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("squad", help="SQuAD's dev set")
    arguments.add_argument("--passages", type=int, default=40, help="of each data set")
    args = arguments.parse_args()
    ask, figures = load_pipeline(args.model), {}
    squad = load_split(DataArguments(validation_file=args.squad), "validation") or ()
    for name, rows, count in (("FairytaleQA", fairytaleqa(args.data_dir, "test"), 3), ("SQuAD", squad, 2)):
        by_passage = defaultdict(list)
        for row in rows:
            if 60 <= len(row["context"].split()) <= LONGEST_PASSAGE:
                by_passage[row["context"]].append(row)
        passages = sorted(random.Random(0).sample(list(by_passage), args.passages), key=len)
        quizzes = zip(passages, ask(passages, num_questions=count), strict=True)
        ours = [{**result, "context": passage} for passage, quiz in quizzes for result in quiz]
        theirs = [row for passage in passages for row in by_passage[passage][:count]]
        table: dict[str, dict[str, list[int]]] = defaultdict(lambda: {"ours": [0, 0], "human-written": [0, 0]})
        for side, pairs in (("ours", ours), ("human-written", theirs)):
            for pair, agrees in zip(pairs, judged(pairs), strict=True):
                for kind in ("all", pair["question_type"]):
                    table[kind][side][0] += agrees
                    table[kind][side][1] += 1
        deep = sum(pair["question_type"] in (CAUSE, FEELING, OUTCOME) for pair in ours) / len(ours)
        figures[name] = {"agreeing, and pairs": table, "causes, feelings and outcomes, %": round(100 * deep, 1)}
    report(figures, args.output)


if __name__ == "__main__":
    main()
