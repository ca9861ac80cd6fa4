"""Write the questions that each sentence of a German text answers (questions under discussion)."""

import argparse
from itertools import groupby
from pathlib import Path

from sgcm_cli.errors import quieten_libraries
from sgcm_cli.flags import add_batch_size, add_device, add_part
from sgcm_cli.printing import labelled, warnings_as_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a document that `sgcm ask` can read, or - for standard input")
    add_part(parser)
    parser.add_argument("--answer", help="ask only about these words of the text")
    parser.add_argument("--answer-start", type=int, help="which occurrence is meant, in characters from 0")
    parser.add_argument("--plot", type=Path, metavar="IMAGE", help="with --answer: draw the decoder's attention")
    parser.add_argument("--num-beams", type=int, help="default: greedy search")
    parser.add_argument("--model", help="a Hub id or a folder (default: the shipped German checkpoint)")
    add_device(parser)
    add_batch_size(parser)
    parser.add_argument("--format", choices=["text", "jsonl"], default="text")


def run(args: argparse.Namespace) -> None:
    from sgcm.asking.pointer import PointerAsker
    from sgcm.checkpoints import GERMAN_CHECKPOINT
    from sgcm.evaluation.attention_plot import plot_attention
    from sgcm.pipelines import load_pipeline
    from sgcm.readers import load_document
    from sgcm_cli.exports.plain import json_lines

    if args.plot and not args.answer:
        raise ValueError("--plot draws one question. Choose it with --answer.")
    if args.plot and args.plot.exists():
        raise FileExistsError(f"{args.plot} exists. Choose another --plot.")
    with warnings_as_notes():
        context = load_document(args.file, args.pages, args.section)
    quieten_libraries()
    ask = load_pipeline(args.model or GERMAN_CHECKPOINT, args.device)
    if not isinstance(ask.asker, PointerAsker):
        raise ValueError(f"{args.model} is not a pointer-generator. For English, use `sgcm ask`.")
    options = {name: getattr(args, name) for name in ("answer", "answer_start", "num_beams", "batch_size")}
    with warnings_as_notes():
        results = ask(context, attention=bool(args.plot), **options)
        if args.format == "jsonl":
            print(*json_lines(results), sep="", end="")
        else:
            for sentence, own in groupby(results, key=lambda result: result["evidence"][0]):
                lines = (labelled("  ", f"{result['question']} – {result['answer']}") for result in own)
                print(labelled("", sentence["text"]), *lines, "", sep="\n")
    if args.plot:
        plot_attention(results[0], args.plot)
