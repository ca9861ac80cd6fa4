import pytest

from sgcm.data.examples import to_dataset
from sgcm.training.arguments import SGCMArguments
from sgcm.training.features import Features
from sgcm.training.sampling import EpochSampler

ROAD = "The road went on. " * 200
EXAMPLE = {
    "context": "It rained. Mira hid the key.",
    "question": "What did Mira hide?",
    "answer": "the key",
    "question_type": "action",
    "text_before": "Tom slept. He snored.",
    "text_after": "Night fell.",
    "place": "row 1",
}


@pytest.fixture
def features(needs_spacy, processor):
    return lambda rows, **settings: Features(to_dataset(rows, "rows"), processor, SGCMArguments(**settings))


def salient_text(tokenizer, item):
    sentences = tokenizer.decode(item["input_ids"]).removesuffix("</s>").split("<mask>")[1:]
    return [text for text, label in zip(sentences, item["salience_labels"], strict=True) if label]


def test_neighbours_vary_by_epoch_and_are_never_salient(features, tokenizer):
    padded = features([EXAMPLE], neighbour_share=0.7, untyped_share=0.5)
    items = [padded[epoch, 0] for epoch in range(40)]
    assert {len(item["salience_labels"]) for item in items} == {2, 3, 4, 5}
    assert {"action" in tokenizer.decode(item["input_ids"]) for item in items} == {True, False}
    assert all(salient_text(tokenizer, item) == [" Mira hid<unk> the key<unk>."] for item in items)


def test_training_builds_the_input_that_the_processor_does(features, processor):
    fields = {name: EXAMPLE[name] for name in ("context", "answer", "question_type")}
    assert processor(**fields)["input_ids"] == features([EXAMPLE])[0]["input_ids"]


@pytest.mark.parametrize("answer", ["the key", "something of iron"])
def test_a_long_passage_keeps_its_salient_sentence(features, tokenizer, answer):
    item = features([{**EXAMPLE, "context": ROAD + EXAMPLE["context"], "answer": answer}])[0]
    assert len(item["input_ids"]) <= 520
    assert "Mira" in salient_text(tokenizer, item)[0]


def test_a_factual_question_rests_on_its_answers_sentence_however_it_is_cropped(features, tokenizer):
    row = {**EXAMPLE, "context": "Mira hid a lot. It rained. She hid the key. Night fell.", "answer_start": 35}
    cropped = features([{**row, "question_type": "factual"}], crop_share=0.8)
    items = [cropped[epoch, 0] for epoch in range(40)]
    assert {len(item["salience_labels"]) for item in items} == {1, 2, 3, 4}
    assert all(salient_text(tokenizer, item) == [" She hid<unk> the key<unk>."] for item in items)


def test_a_story_is_cropped_around_its_salient_sentence_only_on_request(features, tokenizer):
    row = {**EXAMPLE, "context": "Owls flew. Bats hid. Dogs slept. Mira hid the key. It rained. Cows ate. Hens sat."}
    for share, sizes in ((0, {7}), (1, {3, 4})):
        cropped = features([row], crop_share=1, story_crop_share=share)
        items = [cropped[epoch, 0] for epoch in range(20)]
        assert {len(item["salience_labels"]) for item in items} == sizes
        assert all(salient_text(tokenizer, item) == [" Mira hid<unk> the key<unk>."] for item in items)


def test_proposals_teach_an_answer_for_a_type_and_a_type_for_a_sentence(features, processor, tokenizer, monkeypatch):
    monkeypatch.setattr(processor.config, "proposal_prefix", "answer")
    proposing = features([EXAMPLE], proposal_share=1)
    pairs = {
        tuple(tokenizer.decode(proposing[epoch, 0][name]) for name in ("input_ids", "labels")) for epoch in range(30)
    }
    passage = "</s></s><mask> It rained.<mask><unk> Mira hid the key.<unk></s>"
    assert pairs == {(f"<s> answer action{passage}", "<s>the key</s>"), (f"<s> answer{passage}", "<s>action</s>")}


def test_a_row_that_cannot_fit_is_named(features):
    with pytest.raises(ValueError, match="row 1: The answer has"):
        features([{**EXAMPLE, "answer": ROAD}])


@pytest.mark.parametrize("batch_size", [None, 4])
def test_each_epoch_has_every_example_once_in_a_new_order(features, batch_size):
    sampler = EpochSampler(features([{**EXAMPLE, "context": "It rained. " * (1 + n)} for n in range(22)]), batch_size)
    first = [index for _, index in sampler]
    sampler.epoch = 1
    assert sorted(first) == list(range(22))
    assert first != [index for _, index in sampler]
    assert all(max(first[at : at + 4]) - min(first[at : at + 4]) < 6 for at in range(0, 22, 4)) == bool(batch_size)
