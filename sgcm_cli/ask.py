"""Write the questions that answers answer, from a text file."""

import argparse
from typing import Any

from sgcm_cli.errors import quieten_libraries
from sgcm_cli.printing import labelled, print_json_lines, warnings_as_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a UTF-8 text file")
    parser.add_argument(
        "--answer", action="append", required=True, help="words of the text or a paraphrase; repeat for more"
    )
    parser.add_argument("--answer-start", type=int, help="which occurrence is meant, in characters from 0")
    parser.add_argument("--question-type", "--type", help='such as feeling or "causal relationship"')
    parser.add_argument(
        "--num-questions", "-n", type=int, default=1, help="distinct questions for each answer (default: 1)"
    )
    parser.add_argument("--num-beams", type=int, help="default: the checkpoint's")
    parser.add_argument("--consensus", action="store_true", help="draw many questions and keep the most agreed; slower")
    parser.add_argument("--voters", nargs="+", metavar="CHECKPOINT", help="more checkpoints for the consensus")
    parser.add_argument("--model", help="a Hub id or a folder (default: the shipped English checkpoint)")
    parser.add_argument("--precision", choices=["auto", "fp32", "bf16", "int8"], default="auto")
    parser.add_argument("--format", choices=["text", "jsonl"], default="text")


def run(args: argparse.Namespace) -> None:
    from sgcm.pipelines import load_pipeline
    from sgcm.readers import read_text

    context = read_text(args.file)
    quieten_libraries()
    ask = load_pipeline(args.model)
    options = {
        name: getattr(args, name)
        for name in ("answer_start", "question_type", "num_questions", "num_beams", "precision", "consensus", "voters")
    }
    with warnings_as_notes():
        if len(args.answer) == 1:
            answered = [ask(context, answer=args.answer[0], **options)]
        else:
            answered = ask([{"context": context, "answer": answer} for answer in args.answer], **options)
        results = [result for own in answered for result in own]
        if args.format == "jsonl":
            print_json_lines(results)
        else:
            print(*map(_readable, results), sep="\n")


def _readable(result: dict[str, Any]) -> str:
    lines = [("Question: ", result["question"]), ("Answer:   ", result["answer"])]
    lines += [("Evidence: ", sentence["text"]) for sentence in result["evidence"]]
    return "".join(labelled(label, text) + "\n" for label, text in lines)
