"""What speed costs: the fast search against stock beam search, each precision against fp32, and batch size."""

from collections.abc import Sequence
from statistics import fmean

from transformers import GenerationMixin, pipeline

from benchmarks.common import fairytaleqa, parser, report, spread
from benchmarks.engines import token_ids
from sgcm.evaluation.asking import predict
from sgcm.evaluation.coco import coco_scores


def same(first: Sequence[object], second: Sequence[object]) -> float:
    return round(100 * fmean(one == other for one, other in zip(first, second, strict=True)), 1)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--sample", type=int, default=200, help="inputs for the comparisons of questions")
    arguments.add_argument("--precisions", nargs="+", default=["auto"])
    args = arguments.parse_args()
    rows = fairytaleqa(args.data_dir, "validation")
    ask = pipeline("question-generation", model=args.model)

    questions = {name: predict(ask, rows, precision=name) for name in ["fp32", *args.precisions]}
    references = [row["question"] for row in rows]
    precisions = {
        name: {**coco_scores(asked, references), "same_as_fp32": same(asked, questions["fp32"])}
        for name, asked in questions.items()
    }
    print(precisions, flush=True)
    alone = predict(ask, spread(rows, args.sample), precision=args.precisions[0], batch_size=1)
    batching = same(alone, spread(questions[args.precisions[0]], args.sample))

    inputs = [token_ids(args.model, row) for row in spread(rows, args.sample)]
    processor = ask.asker.processor
    fast = ask.model.generate(**processor.batch(inputs).to(ask.device), precision="fp32")
    stock = [GenerationMixin.generate(ask.model, **processor.batch([one]).to(ask.device))[0] for one in inputs]
    exact = same(processor.questions(fast.tolist()), processor.questions(one.tolist() for one in stock))
    figures = {"sample": args.sample, "fp32_same_as_stock": exact, "batch_size_1_same_as_bulk": batching}
    report({"validation": precisions, **figures}, args.output)


if __name__ == "__main__":
    main()
