import pytest
from datasets import Dataset

from sgcm.data import qa2d
from sgcm.data.labels import LabelArguments, label, salience_labels
from sgcm.data.relevance import relevances
from tests.support import SMALL_RELEVANCE_MODELS, needs_model


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Who had seven sons?", "a farmer", "A farmer had seven sons."),
        ("What did Mira hide in the well?", "the key", "Mira hid the key in the well."),
        ("Where does the miller live?", "by the river", "The miller lives by the river."),
        ("Why did Ana run home?", "it thundered.", "Ana ran home because it thundered."),
        ("Why was the widow sad?", "her son left", "The widow was sad because her son left."),
        ("How did the king feel when he woke?", "happy", "The king felt happy when he woke."),
        ("What did the boy do at night?", "fed the cow", "The boy fed the cow at night."),
        ("What happened after the king died?", "the queen ruled", "The queen ruled after the king died."),
        ("What will the fox steal?", "a hen", "The fox will steal a hen."),
        ("Who did the girl talk to?", "her aunt", "The girl talked to her aunt."),
        ("Name the capital.", "Oslo", "Name the capital Oslo."),
    ],
)
def test_question_and_answer_become_a_statement(needs_spacy, question, answer, statement):
    assert list(qa2d.statements([question], [answer])) == [statement]


def test_odd_questions_still_give_a_statement_with_the_answer(needs_spacy):
    odd = ["?", "Why?", "What happened to", "Did", "Where is", "How", "In what did", "Why did n't", "Wer kam?"]
    assert all("Oslo" in statement for statement in qa2d.statements(odd, ["Oslo"] * len(odd)))


MIRA = Dataset.from_list([{"question": "What did Mira hide?", "answer": "the key"}])


def test_the_papers_rule_may_label_nothing_and_ours_always_gives_evidence():
    long = "At dusk, when all the others had gone up to the house, Mira hid the key in the well."
    passages = [["Mira slept.", long, "It rained."], ["Mira hid the keys.", "It rained.", "Mira hid it."]]
    weak, strong = relevances(["Mira hid the key."] * 2, passages, "rouge", None)
    assert (label(weak, "paper", 0.51), label(weak, "always", 0.51)) == ([0, 0, 0], [0, 1, 0])
    assert label(strong, "paper", 0.51) == label(strong, "always", 0.51) == [1, 0, 1]


def test_labels_are_computed_once_for_any_eta(needs_spacy, monkeypatch):
    sentences = [["It rained.", "Mira hid the key in the well."]]
    assert salience_labels(MIRA, sentences, LabelArguments("paper", 0.51)) == [[0, 1]]
    monkeypatch.delattr(qa2d, "statements")
    assert salience_labels(MIRA, sentences, LabelArguments("paper", 0.9)) == [[0, 0]]


@pytest.mark.parametrize(("kind", "eta"), [("embedding", 0.65), ("pair", 0.0)])
def test_a_model_finds_the_paraphrase_that_rouge_misses(needs_spacy, kind, eta):
    sentences = [["It rained.", "The key was hidden away by Mira."]]
    assert salience_labels(MIRA, sentences, LabelArguments("paper")) == [[0, 0]]
    settings = LabelArguments("paper", eta, kind, needs_model(SMALL_RELEVANCE_MODELS[kind]))
    assert salience_labels(MIRA, sentences, settings) == [[0, 1]]


@pytest.mark.parametrize("settings", [{"relevance": "pair"}, {"relevance_model": "org/model"}])
def test_a_relevance_and_its_model_go_together(settings):
    with pytest.raises(ValueError, match="relevance_model"):
        LabelArguments(**settings)
