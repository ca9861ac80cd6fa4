import pytest
from transformers import AutoProcessor

from sgcm import SGCMProcessor
from tests.support import STORY


def test_one_call_builds_the_input_with_its_markers(model_folder):
    processor = AutoProcessor.from_pretrained(model_folder)
    assert type(processor) is SGCMProcessor
    inputs = processor(context="Ola owns a goat. It is white.", answer="a goat", question_type="Action")
    expected = "<s> question action</s> a goat</s><mask> Ola owns<unk> a goat<unk>.<mask> It is white.</s>"
    assert processor.decode(inputs["input_ids"]) == expected
    assert "SGCMProcessor" in repr(processor)


@pytest.mark.parametrize(
    "fields",
    [
        {"context": STORY, "answer": "three sons", "question_type": "character"},
        {"context": STORY, "answer": "Ben", "answer_start": 35},
        {"context": STORY, "answer": "an animal", "salient": "fed the dog"},
        {"context": "The road went on. " * 200 + STORY, "answer": "the miller"},
    ],
)
def test_the_pipeline_searches_the_same_input(processor, tiny_ask, fields, monkeypatch):
    seen = []
    monkeypatch.setattr("sgcm.runtime.generation.search", lambda model, inputs, **options: seen.extend(inputs) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tiny_ask(**fields)
    inputs = processor(**fields)
    assert (inputs["input_ids"], inputs.get("salience_labels")) == (seen[0].token_ids, seen[0].salience_labels)


def test_a_batch_is_padded_and_shares_single_values(processor, model):
    inputs = processor(STORY, ["Ben", "three sons"], salient=[None, "The miller"], return_tensors="pt")
    assert inputs["attention_mask"].sum(1).tolist() == [
        len(processor(STORY, one).input_ids) for one in ("Ben", "three sons")
    ]
    assert inputs["salience_labels"].tolist() == [[-100] * 3, [0, 0, 1]]
    assert len(model.generate(**inputs)) == 2
    with pytest.raises(ValueError, match="context and answer must have one length"):
        processor([STORY], ["Ben", "Kim"])
    with pytest.raises(ValueError, match="answer is empty"):
        processor(STORY, "")


def test_it_saves_alone_and_leaves_a_models_config_as_it_is(processor, model, tmp_path):
    processor.save_pretrained(tmp_path / "alone")
    assert AutoProcessor.from_pretrained(tmp_path / "alone")(STORY, "Ben") == processor(STORY, "Ben")
    model.config.dropout = 0.25
    model.save_pretrained(tmp_path / "model")
    processor.save_pretrained(tmp_path / "model")
    assert AutoProcessor.from_pretrained(tmp_path / "model").config.dropout == 0.25
