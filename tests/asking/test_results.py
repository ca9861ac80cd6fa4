import pytest

from sgcm.asking.results import Candidates, to_results
from sgcm.processing.requests import to_request

CONTEXT = "Ola owns a goat. It rained. Kim fed a goat."


@pytest.fixture
def results(processor):
    def results_of(questions, salience=(0.5, 0.0, 0.5)):
        reading = processor.prepare(to_request(CONTEXT, {"answer": "a goat"}, ()))
        return to_results(reading, Candidates(dict.fromkeys(questions, 0.5), list(salience)), (), 5)

    return results_of


def test_rewordings_and_questions_that_hold_their_answer_are_dropped(results):
    asked = ["Who owns a goat?", "What does Ola own?", "Who did Ola own", "", "What did Kim feed?"]
    assert [result["question"] for result in results(asked)] == ["What does Ola own?", "What did Kim feed?"]
    assert [result["question"] for result in results(asked[:1])] == asked[:1]


@pytest.mark.parametrize("salience", [(0.5, 0.0, 0.5), ()])
def test_each_question_has_its_own_evidence_and_occurrence(results, salience):
    ola, kim = results(["What does Ola own?", "What did Kim feed?"], salience)
    assert (ola["evidence"][0]["text"], ola["start"]) == ("Ola owns a goat.", 9)
    assert (kim["evidence"][0]["text"], kim["start"]) == ("Kim fed a goat.", 36)
