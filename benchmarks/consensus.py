"""What consensus costs against the default beam search, in bulk and one input at a time."""

from functools import partial

from benchmarks.common import fairytaleqa, parser, report, spread, timed
from sgcm.evaluation.asking import predict
from sgcm.pipelines import load_pipeline


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--bulk", type=int, default=200)
    arguments.add_argument("--single", type=int, default=30)
    args = arguments.parse_args()
    rows, ask = fairytaleqa(args.data_dir, "validation"), load_pipeline(args.model)
    figures = {}
    for mode, calls in {
        "bulk": [spread(rows, args.bulk)],
        "single": [[row] for row in spread(rows, args.single)],
    }.items():
        rates = {}
        for name in ("beam search", "consensus"):
            call = partial(predict, ask, consensus=name == "consensus")
            call(calls[0][:32])  # compiles the kernels
            rates[name] = round(sum(map(len, calls)) / sum(timed(call, inputs)[1] for inputs in calls), 2)
        figures[mode] = {**rates, "cost": round(rates["beam search"] / rates["consensus"], 2)}
    report(figures, args.output)


if __name__ == "__main__":
    main()
