import math
import shutil

import bert_score
import evaluate
import pytest
import sacrebleu
import torch
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge
from transformers import RobertaConfig, RobertaModel

from sgcm.evaluation import metrics
from tests.support import needs_model, unavailable

PREDICTIONS = ["Why did the fox run?", "What did the king's son do after he woke up?", "Who sang?", "Where is Vik?"]
REFERENCES = ["Why did the fox run away?", "What did the King's son do when he woke?", "Who sang?", "Name the town."]
TOKENISED = [
    [text.lower().replace("?", " ?").replace(".", " .").replace("'s", " 's") for text in texts]
    for texts in (PREDICTIONS, REFERENCES)
]


def compute(name, predictions=PREDICTIONS, references=REFERENCES, **options):
    return metrics.load(name).compute(predictions=predictions, references=references, **options)


def for_coco(predictions, references):
    return [{number: [text] for number, text in enumerate(texts)} for texts in (references, predictions)]


@pytest.mark.parametrize("name", metrics.NAMES)
def test_evaluate_loads_each_module_with_no_network(name, monkeypatch, tmp_path):
    monkeypatch.setattr("socket.getaddrinfo", lambda *args, **kwargs: pytest.fail("the network was used"))
    module = evaluate.load(metrics.path(name), cache_dir=str(tmp_path))
    assert type(module).__name__ == type(metrics.load(name)).__name__
    assert module.description


def test_modules_combine_and_take_batches():
    combined = evaluate.combine([evaluate.load(metrics.path("coco")), metrics.load("sacrebleu")])
    for part in (slice(0, 1), slice(1, None)):
        combined.add_batch(predictions=PREDICTIONS[part], references=REFERENCES[part])
    assert combined.compute() == {**compute("coco"), **compute("sacrebleu")}


def test_grouped_scores_are_pycocoevalcaps_for_the_first_question_of_each_sentence():
    predicted, wanted = TOKENISED
    texts = {0: [wanted[0], wanted[2]], 1: [wanted[1], wanted[3]]}, {0: [predicted[0]], 1: [predicted[1]]}
    expected = {
        "grouped_rouge_l": 100 * Rouge().compute_score(*texts)[0],
        "grouped_bleu_4": 100 * Bleu().compute_score(*texts, verbose=0)[0][3],
    }
    assert compute("grouped", sentences=list("abab")) == pytest.approx(expected)


def test_coco_agrees_with_pycocoevalcap():
    texts = for_coco(PREDICTIONS, REFERENCES)
    _, (*_, bleu_4) = Bleu().compute_score(*texts, verbose=0)
    expected = {"rouge_l": 100 * Rouge().compute_score(*texts)[0], "bleu_4": 100 * sum(bleu_4) / 4}
    assert compute("coco") == pytest.approx(expected)


def test_corpus_coco_agrees_with_pycocoevalcap():
    texts = for_coco(*TOKENISED)
    expected = [100 * Rouge().compute_score(*texts)[0], 100 * Bleu().compute_score(*texts, verbose=0)[0][3]]
    assert list(compute("coco_corpus").values()) == pytest.approx(expected)


def test_sacrebleu_agrees_with_the_library():
    assert compute("sacrebleu") == pytest.approx({"sacrebleu": sacrebleu.corpus_bleu(PREDICTIONS, [REFERENCES]).score})


def test_meteor_agrees_with_the_java_tool_and_survives_its_separator():
    if not shutil.which("java"):
        unavailable("METEOR needs Java")
    predictions, references = TOKENISED
    expected, _ = Meteor().compute_score(*for_coco([*predictions, "a | | | b", ""], [*references, "a b", "c"]))
    score = compute("meteor", [*PREDICTIONS, "a |||\nb", ""], [*REFERENCES, "a b", "c"])
    assert score == pytest.approx({"meteor": 100 * expected})


def test_bertscore_agrees_with_the_library_and_an_empty_question_scores_nothing():
    options = {"model_type": needs_model("sentence-transformers/all-MiniLM-L6-v2"), "num_layers": 4}
    expected = 100 * bert_score.score(PREDICTIONS, REFERENCES, **options)[2].sum().item() / 5
    score = compute("bertscore", [*PREDICTIONS, " "], [*REFERENCES, "Why?"], **options, rescale_with_baseline=False)
    assert score == pytest.approx({"bertscore": expected}, abs=1e-3)


def test_bertscore_reads_the_first_word_with_its_leading_space(tokenizer, tmp_path):
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    model = RobertaModel(RobertaConfig(vocab_size=len(tokenizer), **shape)).eval()
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    (tmp_path / "tokenizer_config.json").write_text('{"tokenizer_class": "RobertaTokenizer", "model_max_length": 99}')
    one, other = (
        torch.nn.functional.normalize(model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0])
        for text in (" who sang", " why he sang")
    )
    precision, recall = (
        (rows @ columns.T).amax(1)[1:-1].mean().item() for rows, columns in [(one, other), (other, one)]
    )
    options = {"model_type": str(tmp_path), "num_layers": 1, "rescale_with_baseline": False}
    score = compute("bertscore", ["who sang"], ["why he sang"], **options)
    assert score == pytest.approx({"bertscore": 200 * precision * recall / (precision + recall)}, abs=1e-3)


def test_q_bleu_on_a_worked_example():
    # Entities: Mira against Mira, Vik. Content: hide on both sides. Question words: "why" against "what did".
    # Stop words: "did" against "did in".
    short, long = math.exp(1 - 2), 1 / 2
    half = 2 * short * long / (short + long)
    answerability = 0.41 * half + 0.36 * 1 + 0.20 * 0 + 0.03 * half
    bleu_3 = (3 / 4 * 2 / 3 * 1 / 2) ** (1 / 3) * math.exp(1 - 6 / 4)
    score = compute("q_bleu", ["Why did Mira hide?"], ["What did Mira hide in Vik?"])
    assert score == pytest.approx({"q_bleu_3": 100 * (0.66 * answerability + 0.34 * bleu_3)}, abs=1e-3)


def test_q_bleu_is_full_for_the_reference_and_nothing_for_an_empty_question():
    score = compute("q_bleu", ["Why did he go?", ""], ["Why did he go?"] * 2)
    assert score == pytest.approx({"q_bleu_3": 50}, abs=1e-3)


def test_hcd_joins_a_sections_questions_and_leaves_out_the_others():
    predictions = ["Who jumped?", "Why?", "Where?", "Who sang loudly?"]
    references = ["Who jumps high?", "Why?", "When?", "Who wept?"]
    # Section a: "who jump who sang loudli" and "who jump high who wept" share three of five words each.
    scores = compute("hcd", predictions, references, sections=["a", "b", None, "a"])
    assert scores == pytest.approx(dict.fromkeys(["hcd_precision", "hcd_recall", "hcd_f1"], 80))
    short = compute("hcd", ["Who sang?"], ["Who sang at dawn?"], sections=["a"])
    assert (short["hcd_precision"], short["hcd_recall"]) == (100, 50)


def test_salience_counts_over_all_sentences():
    scores = compute("salience", [[0.9, 0.6, 0.1], [0.2], [0.4, 0.0]], [[1, 0, 1], [1], [1, 0]])
    assert scores == {"salience_precision": 50, "salience_recall": 25}
    assert compute("salience", [[0.1]], [[0]]) == {"salience_precision": 0, "salience_recall": 0}
