import pytest
import torch

from sgcm.data.corpora import DataArguments, load_split
from sgcm.data.labels import LabelArguments
from sgcm.evaluation.arguments import ScoringArguments
from sgcm.evaluation.asking import ask_about


@pytest.fixture
def examples(fairytales, needs_spacy):
    return load_split(DataArguments(data_dir=str(fairytales)), "validation")


@pytest.mark.parametrize("gold", [False, True])
def test_a_plain_search_is_transformers_beam_search_with_labels_only_if_asked(tiny_ask, examples, processor, gold):
    scoring = ScoringArguments(["salience"], "fp32", plain_search=True, gold_salience=gold)
    asked = ask_about(tiny_ask, examples, scoring, LabelArguments())
    assert asked.labels[:3] == [[1, 0], [0, 1], [1, 0]]
    rows = []
    for example in examples:
        passage = processor.read(example["context"])
        if (start := passage.text.find(example["answer"])) >= 0:
            passage = processor.mark_answer(passage, (start, start + len(example["answer"])))
        rows.append(processor.join(processor.header(example["answer"], example["question_type"]), passage.sentences))
    labels = {"salience_labels": torch.tensor(asked.labels)} if gold else {}
    stock = tiny_ask.model.generate(**processor.batch(rows), **labels, return_dict_in_generate=True)
    assert asked.questions == processor.questions(stock.sequences.tolist())


@pytest.mark.parametrize("gold", [False, True])
def test_the_decoder_gets_labels_only_as_gold_salience(tiny_ask, examples, gold):
    seen = []
    salience = tiny_ask.model.model.encoder.salience
    with salience.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[3] is not None)):
        ask_about(tiny_ask, examples, ScoringArguments(["salience"], "fp32", gold_salience=gold), LabelArguments())
    assert set(seen) == {gold}
