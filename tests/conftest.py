import csv
import importlib.util
import itertools
import json
import string

import pytest
import torch
from hypothesis import HealthCheck, settings
from tokenizers.pre_tokenizers import ByteLevel
from transformers import BartConfig, BartForConditionalGeneration, BartTokenizer, GenerationConfig, pipeline

import sgcm
from sgcm.data.qa2d import SPACY_PIPELINE
from sgcm.german import parsing
from sgcm.processing.inputs import SGCMProcessor, pad_rows
from sgcm.processing.question_types import SKILL_OF_ATTRIBUTE
from sgcm.readers import read_json
from tests import fake_quizzes, stand_in_hub
from tests.support import HOTPOT_ITEM, STORY, TRIPLES, needs_model, unavailable

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tokenizer():
    """BART's byte-level scheme, with one token for each pair of letters."""
    merges = list(itertools.product("Ġ" + string.ascii_lowercase, string.ascii_lowercase))
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *sorted(ByteLevel.alphabet()), *map("".join, merges), "<mask>"]
    return BartTokenizer(vocab={token: index for index, token in enumerate(tokens)}, merges=merges)


@pytest.fixture(scope="session")
def bart_folder(tokenizer, tmp_path_factory):
    """A tiny BART, trained just enough to write sequences of different lengths, and to waver between them."""
    torch.manual_seed(0)
    sizes = {"layers": 2, "ffn_dim": 64, "attention_heads": 2}
    shape = {f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()}
    bart = BartForConditionalGeneration(BartConfig(vocab_size=len(tokenizer), d_model=32, init_std=0.2, **shape))
    pairs = [(f"{answer} {context}", target) for context, question, answer in TRIPLES for target in (question, answer)]
    inputs = tokenizer([source for source, _ in pairs], padding=True, return_tensors="pt")
    labels = pad_rows(tokenizer([target for _, target in pairs])["input_ids"], -100)
    optimiser = torch.optim.Adam(bart.model.decoder.parameters(), lr=0.01)
    for _ in range(40):
        optimiser.zero_grad()
        bart(**inputs, labels=labels).loss.backward()
        optimiser.step()
    bart.final_logits_bias.normal_(std=0.1)
    bart.generation_config = GenerationConfig(
        num_beams=4,
        max_length=20,
        bos_token_id=0,
        pad_token_id=1,
        eos_token_id=2,
        decoder_start_token_id=2,
        forced_bos_token_id=0,
        forced_eos_token_id=2,
    )
    folder = tmp_path_factory.mktemp("tiny-bart")
    bart.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def model_folder(bart_folder, tokenizer, tmp_path_factory):
    torch.manual_seed(0)
    model = sgcm.SGCMForConditionalGeneration.from_pretrained(
        bart_folder, sentence_token_id=tokenizer.mask_token_id, question_types=list(SKILL_OF_ATTRIBUTE)
    )
    model.model.encoder.salience.embedding.weight.data.normal_(std=3)
    folder = tmp_path_factory.mktemp("tiny-sgcm")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture
def model(model_folder):
    return sgcm.SGCMForConditionalGeneration.from_pretrained(model_folder)


@pytest.fixture(scope="session")
def processor(model_folder, tokenizer):
    return SGCMProcessor(tokenizer, sgcm.SGCMConfig.from_pretrained(model_folder))


@pytest.fixture
def batch(processor):
    """Inputs of different lengths: the first has three sentences, the others two."""
    pairs = [(STORY, "Ben"), *((context, answer) for context, _, answer in TRIPLES)]
    return processor(*map(list, zip(*pairs, strict=True)), return_tensors="pt")


@pytest.fixture(scope="session")
def tiny_ask(model_folder):
    return pipeline("question-generation", model=str(model_folder), device="cpu")


@pytest.fixture
def fake_ask(tiny_ask, monkeypatch):
    """The tiny pipeline, with a table of facts in place of the quiz's models."""
    monkeypatch.setattr(tiny_ask.asker, "quizzes", fake_quizzes.FakeQuizzes())
    return tiny_ask


@pytest.fixture(scope="session")
def ask():
    """The default pipeline, with the shipped weights."""
    config = sgcm.SGCMConfig.from_pretrained(sgcm.checkpoint(sgcm.DEFAULT_CHECKPOINT))
    needs_model(config.base_model_name, config.base_model_revision)
    return pipeline("question-generation")


@pytest.fixture(scope="session")
def make_quiz(ask):
    config = read_json(f"{sgcm.checkpoint('sgcm-quiz-judge')}/config.json")
    needs_model(config["base_model_name"], config["base_model_revision"])
    return ask


def _needs_pipeline(name):
    if not importlib.util.find_spec(name):
        unavailable(f"needs spaCy's pipeline: python -m spacy download {name}")


@pytest.fixture(scope="session")
def needs_spacy():
    _needs_pipeline(SPACY_PIPELINE)


@pytest.fixture(scope="session")
def needs_german():
    _needs_pipeline(parsing.SPACY_PIPELINE)


@pytest.fixture(scope="session")
def ask_german(needs_german):
    return pipeline("question-generation", model=sgcm.checkpoint("pointer-generator-de"))


@pytest.fixture(autouse=True)
def private_caches(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "assets"
    monkeypatch.setenv("HF_ASSETS_CACHE", str(folder))
    monkeypatch.setenv("HF_DATASETS_CACHE", str(folder))
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", folder)
    monkeypatch.setattr("sgcm.data.labels.cached_assets_path", lambda *args, **kwargs: tmp_path_factory.getbasetemp())


@pytest.fixture
def train_file(tmp_path):
    path = tmp_path / "own.jsonl"
    rows = [dict(zip(("context", "question", "answer"), triple, strict=True)) for triple in TRIPLES * 2]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def fairytales(tmp_path_factory):
    """TRIPLES in FairytaleQA's upstream layout, as every split. The first and third are in the HCD scheme."""
    root = tmp_path_factory.mktemp("fairytales")
    kinds = [
        ("action", "explicit"),
        ("character", "explicit"),
        ("causal relationship", "explicit"),
        ("feeling", "implicit"),
    ]
    tables = {
        ("section-stories", "story"): [("section", "text"), *enumerate((text for text, _, _ in TRIPLES), start=1)],
        ("questions", "questions"): [
            ("cor_section", "local-or-sum", "question", "answer1", "attribute1", "ex-or-im1"),
            *((at + 1, "local", *TRIPLES[at][1:], *kind) for at, kind in enumerate(kinds)),
        ],
    }
    for ((folder, name), rows), split in itertools.product(tables.items(), ("train", "val", "test")):
        (root / folder / split).mkdir(parents=True)
        with open(root / folder / split / f"tale-{name}.csv", "w", newline="") as file:
            csv.writer(file).writerows(rows)
    return root


@pytest.fixture
def hotpot_file(tmp_path):
    (tmp_path / "hotpot.json").write_text(json.dumps([HOTPOT_ITEM] * 4))
    return tmp_path / "hotpot.json"


@pytest.fixture
def hub(tmp_path):
    with stand_in_hub.serve() as server:
        homes = (tmp_path / f"home-{number}" for number in itertools.count())
        server.fresh_machine = lambda: {
            "HF_ENDPOINT": server.url,
            "HF_TOKEN": "hf_stand_in",
            "HF_HOME": str(next(homes)),
        }
        yield server
