"""Texts and helpers that several test files use."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from fpdf import FPDF
from huggingface_hub import hf_hub_download

ROOT = Path(__file__).parent.parent
CHAPTER = ROOT / "examples/the-water-cycle.md"
LOOPBACK = "lo0" if sys.platform == "darwin" else "lo"
STORY = "Ben fed the dog. Later the dog bit Ben. The miller had three sons, and they lived by the river."
PICNIC = "Die Kinder essen am Sonntag Kuchen im Garten."
PICNIC_QUESTIONS = {
    "Die Kinder": "Wer isst am Sonntag Kuchen im Garten?",
    "am Sonntag": "Wann essen die Kinder Kuchen im Garten?",
    "Kuchen": "Was essen die Kinder am Sonntag im Garten?",
    "im Garten": "Wo essen die Kinder am Sonntag Kuchen?",
}
TRIPLES = [
    ("Ola owns a goat. It is white.", "What does Ola own?", "a goat"),
    ("The sea was calm. Kim sails a boat.", "Who sails a boat?", "Kim"),
    ("Ana ran home because it thundered. She felt afraid.", "Why did Ana run home?", "it thundered"),
    ("The fox stole a hen. The farmer wept all day.", "How did the farmer feel?", "sad"),
]
HOTPOT_ITEM = {
    "question": "Which river runs through the town where Ola lives?",
    "answer": "the Lin",
    "supporting_facts": [["Ola", 1], ["Vik", 0], ["Vik", 7]],  # the corpus has a few indices past the end
    "context": [
        ["Vik", ["Vik lies on the Lin.", " It has a mill."]],
        ["Goats", ["Goats climb."]],
        ["Ola", ["Ola is a smith.", " He lives in Vik."]],
    ],
}
TINY_DEBERTA = {
    **{"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64},
    **{"relative_attention": True, "position_buckets": 16, "max_position_embeddings": 64, "share_att_key": True},
    **{"pos_att_type": ["p2c", "c2p"], "norm_rel_ebd": "layer_norm", "position_biased_input": False},
    **{"initializer_range": 0.3, "pooler_hidden_size": 32},
}
SMALL_RELEVANCE_MODELS = {
    "embedding": "sentence-transformers/all-MiniLM-L6-v2",
    "pair": "cross-encoder/ms-marco-MiniLM-L6-v2",
}


def needs_model(name, revision=None):
    try:
        hf_hub_download(name, "model.safetensors", revision=revision)
    except OSError as error:
        unavailable(f"{name} cannot be downloaded: {error}")
    return name


def use_hub(hub, cache, monkeypatch):
    """Have this process download from the stand-in, into a cache of its own."""
    template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
    for name, value in {
        "ENDPOINT": hub.url,
        "HUGGINGFACE_CO_URL_TEMPLATE": template,
        "HF_HUB_CACHE": str(cache),
    }.items():
        monkeypatch.setattr(f"huggingface_hub.constants.{name}", value)
    monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", hub.url)


def unavailable(reason):
    """Skip, except in CI, which installs everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run(*command, env=None, cwd=None, check=True):
    done = subprocess.run(
        [sys.executable, *map(str, command)],
        env={**os.environ, **(env or {})},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def launch_two(script, *arguments):
    """On a CPU, Accelerate starts several processes only when given --multi_gpu."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--multi_gpu", "--num_processes", 2, "--main_process_port", port]
    return run("-m", "accelerate.commands.launch", *options, script, *arguments, env={"GLOO_SOCKET_IFNAME": LOOPBACK})


def write_pdf(path, text):
    """Twelve lines a page, under a running head and over a page number."""
    pdf, lines = FPDF(), text.splitlines() or [""]
    pdf.set_font("helvetica", size=8)
    for page, start in enumerate(range(0, len(lines), 12), start=1):
        pdf.add_page()
        own = lines[start : start + 12]
        pdf.multi_cell(0, text="\n".join(["Earth Science", *own, f"Page {page}"] if len(lines) > 12 else own))
    pdf.output(path)


def assert_well_formed(result, context, added=()):
    assert list(result) == ["question", "answer", "question_type", "score", "start", "end", "evidence", *added]
    assert 0 <= result["score"] <= 1
    assert result["evidence"]
    for sentence in result["evidence"]:
        assert context[sentence["start"] : sentence["end"]] == sentence["text"]
        assert 0 <= sentence["score"] <= 1
