"""Upload a checkpoint and its model card to the Hugging Face Hub."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", help="a run's output folder, or the name of a shipped checkpoint")
    parser.add_argument("repo", help="such as your-name/sgcm-bart-base")
    parser.add_argument("--private", action="store_true", help="create the repository as private")
    parser.add_argument("--revision", metavar="BRANCH", help="upload to this branch (default: main)")


def run(args: argparse.Namespace) -> None:
    from sgcm.checkpoints import locate
    from sgcm.training.publishing import Destination

    print(Destination(args.repo, args.private, branch=args.revision).publish(Path(locate(args.checkpoint))))
