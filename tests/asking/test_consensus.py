import math
from collections import Counter

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sgcm.asking.consensus import Drawn, by_agreement
from sgcm.pipelines import load_pipeline
from sgcm.processing.passages import ModelInput
from sgcm.runtime import generation
from sgcm.runtime.beams import SearchSettings
from sgcm.runtime.draws import Draws
from tests.support import STORY, TRIPLES, assert_well_formed

INPUTS = [{"context": context, "answer": answer} for context, _, answer in TRIPLES]


@given(st.lists(st.integers(1, 5), min_size=2, max_size=5), st.integers(1, 200))
def test_each_sequence_is_drawn_as_often_as_it_is_likely(weights, count):
    shares = sorted((weight / sum(weights) for weight in weights), reverse=True)
    draws = Draws(SearchSettings(1, 1, 4, 1.0, False, (9,), 0, None, False), count)
    while rows := len(draws.running):
        draws.extend([list(map(math.log, shares))] * rows, [range(len(shares))] * rows)
    assert len(draws.finished) == count
    for beam, times in Counter(draws.finished).items():
        likelihood = math.prod(shares[token] for token in beam.tokens[1:])
        assert math.exp(beam.score) == pytest.approx(likelihood)
        assert abs(times - count * likelihood) < len(beam.tokens) - 1  # each token rounds by less than one draw


def test_drawn_sequences_have_the_models_own_probabilities(model, batch):
    rows = [row[kept.bool()].tolist() for row, kept in zip(batch["input_ids"], batch["attention_mask"], strict=True)]
    for row, found in zip(rows, generation.draw(model, list(map(ModelInput, rows)), 16, "fp32"), strict=True):
        assert len(found.beams) == 16
        assert len(set(found.beams)) > 1
        for beam in set(found.beams):
            tokens = torch.tensor([beam.tokens])
            logits = model(torch.tensor([row]), decoder_input_ids=tokens[:, :-1]).logits
            steps = logits.log_softmax(-1).gather(2, tokens[:, 1:, None]).flatten()
            forced_end = len(beam.tokens) == model.generation_config.max_length
            assert beam.score == pytest.approx(steps[1 : len(steps) - forced_end].sum().item(), abs=1e-3)


def test_the_question_that_many_wordings_agree_on_beats_the_commonest():
    ours = Drawn(["Who sang?", "Who sang?", "Why did Ola run?"], [0.1])
    theirs = Drawn(["Why did Ola run home?", "Why did he run?", "Why did Ola go?", "Why did Kim run?"], [0.9])
    assert next(iter(by_agreement([ours]).scores)) == "Who sang?"
    together = by_agreement([ours, theirs])
    assert (next(iter(together.scores)), together.salience) == ("Why did Ola run?", [0.1])


def test_consensus_is_repeatable_and_keeps_the_order_of_inputs(tiny_ask):
    options = {"consensus": True, "precision": "fp32", "num_questions": 2}
    together = tiny_ask(INPUTS, **options)
    for row, results in zip(INPUTS, together, strict=True):
        assert [one["question"] for one in results] == [one["question"] for one in tiny_ask(row, **options)]
        assert results[0]["score"] >= results[1]["score"]
        assert_well_formed(results[0], row["context"])


def test_a_sure_voter_outvotes_a_wavering_model(ask, model_folder):
    row = {"context": "Ola owns a goat. It is white.", "answer": "a goat"}
    tiny = load_pipeline(str(model_folder))
    alone, voted = (tiny(row, consensus=True, voters=voters)[0] for voters in ([], ["sgcm-bart-base"] * 3))
    assert voted["question"] == ask(row, consensus=True)[0]["question"] != alone["question"]
    assert_well_formed(voted, row["context"])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"consensus": True, "min_length": 9}, ValueError, "does not cover"),
        ({"consensus": True, "num_beams": 4}, ValueError, "no num_beams"),
        ({"voters": "a-folder"}, TypeError, "must be a list"),
    ],
)
def test_what_consensus_cannot_honour_is_refused(tiny_ask, options, error, message):
    with pytest.raises(error, match=message):
        tiny_ask(STORY, answer="Ben", **options)
