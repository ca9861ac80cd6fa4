"""What holds for any weights, shown on a tiny model."""

import json

import pandas
import pytest
from datasets import Dataset
from hypothesis import given
from hypothesis import strategies as st
from transformers import pipeline

from sgcm.pipelines import bulk
from tests.support import STORY, TRIPLES, assert_well_formed, launch_two, run

ROWS = [{"context": context, "answer": answer} for context, _, answer in TRIPLES]


def questions(answered):
    return [[result["question"] for result in results] for results in answered]


def test_every_way_to_pass_one_input_gives_the_same_plain_result(tiny_ask):
    [result] = tiny_ask(context=STORY, answer="three sons")
    assert tiny_ask(STORY, answer="three sons") == tiny_ask({"context": STORY, "answer": "three sons"}) == [result]
    assert json.loads(json.dumps(result)) == result
    assert STORY[result["start"] : result["end"]] == "three sons"
    assert_well_formed(result, STORY)


@pytest.mark.parametrize("container", [list, tuple, iter, Dataset.from_list, pandas.DataFrame])
def test_many_inputs_come_back_in_order(tiny_ask, container):
    rows = [{**row, "id": index, "question": "unused"} for index, row in enumerate(ROWS)]
    assert questions(tiny_ask(container(rows))) == questions(map(tiny_ask, ROWS))
    assert list(tiny_ask(container([]))) == []


@pytest.mark.parametrize("options", [{}, {"no_repeat_ngram_size": 2}])
@pytest.mark.parametrize("batch_size", [1, 2, 3])
def test_several_questions_stay_with_their_own_input(tiny_ask, batch_size, options):
    alone = questions(tiny_ask(row, num_questions=2, **options) for row in ROWS)
    assert len({tuple(pair) for pair in alone}) > 1
    assert questions(tiny_ask(ROWS, num_questions=2, batch_size=batch_size, **options)) == alone


@pytest.mark.parametrize("inputs", [ROWS[0], ROWS[:1], Dataset.from_list(ROWS[:1])], ids=["one", "list", "stream"])
def test_a_shortfall_is_said_at_the_callers_line(tiny_ask, inputs):
    with pytest.warns(UserWarning, match="1 distinct question of the 9 asked for") as caught:
        assert len(list(tiny_ask(inputs, num_questions=9, do_sample=True, top_k=1))) == 1
    assert caught.pop(UserWarning).filename == __file__


def test_options_given_to_the_constructor_are_defaults(tiny_ask, model_folder):
    preset = pipeline(
        "question-generation", model=str(model_folder), num_questions=2, question_type="Feeling", batch_size=2
    )
    assert [result["question_type"] for result in preset(ROWS[0])] == ["feeling"] * 2
    assert len(preset(ROWS[0], num_questions=1)) == 1
    with pytest.raises(TypeError, match="Did you mean 'num_beams'"):
        pipeline("question-generation", model=str(model_folder), num_beam=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"context": "", "answer": "a"}, "context is empty"),
        ({"context": " \n\ufeff", "answer": "a"}, "context is empty"),
        ({"context": STORY, "answer": " "}, "answer is empty"),
        ({"context": STORY}, "Give an answer"),
        ({}, "No context"),
        ({"context": [STORY], "answer": "a"}, "must be a string"),
        ({"context": "a\ud800", "answer": "a"}, "broken character"),
        ({"context": "a" * 5_000_001, "answer": "a"}, "limit is 5,000,000"),
        ({"inputs": 7}, "not int"),
        ({"inputs": ROWS[0], "context": STORY}, "context was given twice"),
        ({"inputs": [ROWS[0], {"context": STORY}]}, "Input 1: .*Give an answer"),
        ({"inputs": [ROWS[0], {**ROWS[0], "answer": "word " * 300}]}, "Input 1: The answer has"),
        ({"inputs": {**ROWS[0], "questiontype": "feeling"}}, "Did you mean 'question_type'"),
        ({**ROWS[0], "num_question": 3}, "Did you mean 'num_questions'"),
        ({**ROWS[0], "num_questions": 0}, "from 1 to 1000"),
        ({**ROWS[0], "num_beams": 10**6}, "from 1 to 128"),
        ({**ROWS[0], "precision": "half"}, "precision must be"),
        ({**ROWS[0], "question_type": "why"}, "Choose from: character, setting, .* analyze, create, factual"),
        ({**ROWS[0], "answer_start": 2}, r"starts at \[9\]"),
        ({**ROWS[0], "salient": "not there"}, "must quote the context"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tiny_ask, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        tiny_ask(**arguments)


WORDS = st.sampled_from(
    ["Ben", "ran.", "The", "dog,", "<mask>", "</s>", "\r\n", "\n\n", "Zoë", "雨", '"Go!"', "x" * 300]
)


@given(st.lists(WORDS, min_size=1, max_size=150), st.data())
def test_offsets_hold_and_the_answers_sentence_is_read(tiny_ask, words, data):
    at = data.draw(st.integers(0, len(words)))
    before = " ".join([*words[:at], ""])
    context = f"{before}Ben {' '.join(words[at:])}"
    for result in tiny_ask(context, answer="Ben", answer_start=len(before), num_beams=2, min_length=6):
        assert_well_formed(result, context)
        assert (result["start"], result["end"]) == (len(before), len(before) + 3)
        assert any(sentence["start"] <= len(before) < sentence["end"] for sentence in result["evidence"])


def test_a_long_passage_is_read_where_the_answers_words_are(tiny_ask):
    context = "The road went on. " * 300 + "Mira hid the key in the well. " + "The road went on. " * 300
    [result] = tiny_ask(context, answer="Mira hid key well")
    assert result["start"] is None
    assert all(abs(sentence["start"] - context.index("Mira")) < 1000 for sentence in result["evidence"])


def test_the_caller_can_choose_the_salient_sentence(tiny_ask):
    results = [tiny_ask(STORY, answer="an animal", salient=quote)[0] for quote in ("fed the dog", ["three sons"])]
    assert [result["evidence"][0]["start"] for result in results] == [0, STORY.index("The miller")]
    assert results[0]["score"] != results[1]["score"]


def test_a_stream_is_read_lazily_and_keeps_the_rows_before_a_bad_one(tiny_ask, monkeypatch):
    monkeypatch.setattr(bulk, "POOL_ROWS", 3)
    rows = iter([*ROWS, {"context": ""}, *ROWS])
    answered = tiny_ask(rows)
    assert next(answered)
    assert rows.__length_hint__() == 6
    assert [next(answered)[0]["answer"] for _ in ROWS[1:]] == [row["answer"] for row in ROWS[1:]]
    with pytest.raises(ValueError, match="Input 4: The context is empty"):
        next(answered)


def test_two_processes_share_a_stream_and_give_every_row_once_in_order(tiny_ask, model_folder, tmp_path):
    rows = [{"context": STORY * (1 + index % 3), "answer": f"row {index}"} for index in range(11)]
    (tmp_path / "bulk.py").write_text(f"""
import json, os, pathlib, torch, transformers, sgcm
sgcm.pipelines.bulk.POOL_ROWS = 4
ask = transformers.pipeline("question-generation", model={str(model_folder)!r}, device="cpu")
rank, own, forward = int(os.environ["RANK"]), [], ask._forward
def watched(requests, **options):
    own.extend(request.answer for request in requests)
    return forward(requests, **options)
ask._forward = watched
report = dict(shared=list(ask(iter({rows}))), own=list(own), world=torch.distributed.get_world_size())
report["apart"] = [results[0]["answer"] for results in ask(iter({rows}[:2] if rank else {rows}[2:]))]
pathlib.Path(__file__).with_name(f"{{rank}}.json").write_text(json.dumps(report))
""")
    launch_two(tmp_path / "bulk.py")
    first, second = (json.loads((tmp_path / f"{rank}.json").read_text()) for rank in (0, 1))
    answers = [row["answer"] for row in rows]
    assert first["world"] == 2
    assert first["shared"] == second["shared"]
    assert [results[0]["answer"] for results in first["shared"]] == answers
    assert questions(first["shared"]) == questions(tiny_ask(rows))
    assert (first["own"], second["own"]) == (answers[::2], answers[1::2])
    assert second["apart"] + first["apart"] == answers


def test_plain_bart_is_refused(bart_folder):
    with pytest.raises(TypeError, match="needs an SGCM checkpoint"):
        pipeline("question-generation", model=str(bart_folder))


def test_a_saved_pipeline_loads_with_no_trust_flag(tiny_ask, tmp_path):
    tiny_ask.save_pretrained(tmp_path)
    assert pipeline("question-generation", model=str(tmp_path), device="cpu")(ROWS[0]) == tiny_ask(ROWS[0])


def test_asking_needs_no_training_library(model_folder):
    script = f"""
import sys
sys.modules.update(spacy=None, nltk=None, rouge_score=None)
import sgcm, transformers
print(transformers.pipeline("question-generation", model={str(model_folder)!r})({ROWS[0]})[0]["answer"])
"""
    assert run("-c", script).stdout == "a goat\n"


def test_a_model_left_in_training_mode_applies_no_dropout(tiny_ask, model, tokenizer):
    ask = pipeline("question-generation", model=model.train(), tokenizer=tokenizer, device="cpu")
    assert ask(ROWS[0]) == tiny_ask(ROWS[0])
