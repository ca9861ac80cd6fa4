"""`questions.jsonl` holds what release 0.1.0 returned for these calls in fp32, with its checkpoints."""

import io
import json
import subprocess
import tarfile
from pathlib import Path

import pytest
from transformers import pipeline

from tests.support import ROOT, unavailable

RECORDED = list(map(json.loads, Path(__file__).with_name("questions.jsonl").read_text(encoding="utf-8").splitlines()))
FIXTURES = {"sgcm-bart-base": "ask", "pointer-generator-de": "released_german"}
RELEASE, GERMAN = "1ff9293", "sgcm/checkpoints/pointer-generator-de"


@pytest.fixture(scope="module")
def released_german(needs_german, tmp_path_factory):
    """Its checkpoint, in format 1, no longer ships."""
    archive = subprocess.run(["git", "archive", f"{RELEASE}:{GERMAN}"], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        unavailable(f"needs commit {RELEASE} in the clone")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return pipeline("question-generation", model=str(folder))


@pytest.mark.parametrize("record", RECORDED, ids=lambda record: record["call"].get("answer", "every phrase"))
def test_the_released_checkpoints_give_the_released_questions_and_evidence(request, record):
    results = request.getfixturevalue(FIXTURES[record["model"]])(**record["call"], precision="fp32")
    for result, released in zip(results, record["results"], strict=True):
        evidence = [[piece["start"], piece["end"], piece["score"]] for piece in result["evidence"]]
        assert evidence == [pytest.approx(piece, abs=1e-3) for piece in released["evidence"]]
        assert result["score"] == pytest.approx(released["score"], abs=1e-3)
        for key in ("question", "answer", "question_type", "start", "end"):
            assert result[key] == released[key]
