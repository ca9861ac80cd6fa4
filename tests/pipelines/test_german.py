import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgcm.evaluation.attention_plot import plot_attention
from sgcm.readers import Document
from sgcm_cli.__main__ import main
from tests.support import PICNIC, PICNIC_QUESTIONS, ROOT, assert_well_formed

TEXT = f"Das Fest\n\n{PICNIC} Im Jahr 1832 starb der\nDichter."
ADDED = ["tokens", "rests_on_pronoun", "in_place"]
pytestmark = pytest.mark.filterwarnings("ignore:No question for")


def questions(results):
    return {result["answer"]: result["question"] for result in results}


@pytest.mark.parametrize("options", [{}, {"num_beams": 3}, {"precision": "bf16"}])
def test_the_papers_example_gives_its_four_questions(ask_german, options):
    assert questions(ask_german(PICNIC, **options)) == PICNIC_QUESTIONS


def test_without_an_answer_every_phrase_of_every_sentence_is_asked_about_in_order(ask_german):
    results = ask_german(TEXT)
    assert questions(results)["Im Jahr 1832"] == "Wann starb der Dichter?"
    assert [result["start"] for result in results] == sorted(result["start"] for result in results)
    for result in json.loads(json.dumps(results)):
        assert_well_formed(result, TEXT, added=ADDED)
        assert TEXT[result["start"] : result["end"]] == result["answer"]
    best = ask_german(TEXT, num_questions=2)
    assert [result["evidence"][0]["start"] for result in best] == [TEXT.index("Die"), TEXT.index("Im")]


LONG = (
    "Nach dem langen Streit um den Bau der neuen Brücke über den Fluss im Süden der alten Stadt beschloss der Stadtrat "
    "am vergangenen Montag in einer geheimen Sitzung mit großer Mehrheit den Verkauf des Grundstücks."
)


@pytest.mark.parametrize(
    ("sentence", "answer", "question"),
    [
        ("Wir bleiben zu Hause, wenn der Sturm die Küste erreicht.", "der Sturm", "Was erreicht die Küste?"),
        ("Sie spart Geld, um ein Fahrrad zu kaufen.", "ein Fahrrad", "Was will sie kaufen?"),
        (
            "Der Minister sagte, dass die Stadt eine Brücke baut.",
            "eine Brücke",
            "Was, sagte der Minister, baut die Stadt?",
        ),
    ],
)
def test_an_answer_in_an_inner_clause_gets_that_clauses_question(ask_german, monkeypatch, sentence, answer, question):
    monkeypatch.setattr("sgcm.asking.pointer_statements.ANSWER_THRESHOLD", 0.5)  # far from these questions' scores
    assert questions(ask_german(sentence, answer=answer)) == {answer: question}


def test_the_subject_of_a_long_sentence_gets_each_other_word_once(ask_german):
    [result] = ask_german(LONG, answer="der Stadtrat")
    assert result["question"].startswith("Wer beschloss ")
    assert sorted(result["question"].lower()[4:-1].split()) == sorted(
        LONG.replace("der Stadtrat", "").lower()[:-1].split()
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Meine Großmutter bäckt jeden Samstag einen Apfelkuchen für die Nachbarn.",
            ["Wer bäckt jeden Samstag einen Apfelkuchen für die Nachbarn?"],
        ),
        ("Du hilfst deiner Mutter im Garten.", ["Wo hilfst du deiner Mutter?"]),
        ("(1) Der Hund schläft im Korb.", ["Wer schläft im Korb?"]),
        ("Der Hund schläft im Korb\nDie Katze frisst den Fisch", ["Wer schläft im Korb?", "Wer frisst den Fisch?"]),
        ("Die Katze frisst den Fisch und der Hund trinkt Wasser.", ["Wer frisst den Fisch?", "Wer trinkt Wasser?"]),
    ],
)
def test_everyday_sentences_get_their_questions(ask_german, text, expected):
    assert set(expected) <= set(questions(ask_german(text)).values())


def test_what_gets_no_question_is_named_with_the_reason(ask_german):
    with pytest.warns(UserWarning, match="No question for “Das Fest”: no statement was found in it"):
        results = ask_german(TEXT)
    assert results.skipped == [{"text": "Das Fest", "start": 0, "end": 8, "reason": "no statement was found in it"}]
    with pytest.warns(UserWarning, match="No question for “eine Brücke”"):
        assert ask_german("Sie fragt, ob die Stadt eine Brücke baut.", answer="eine Brücke") == []


@pytest.mark.parametrize("answer", ["Kuchen. Der Hund", "Die Kinder essen Kuchen. Der Hund schläft im Korb."])
def test_an_answer_is_never_cut_down_to_one_of_its_sentences(ask_german, answer):
    results = ask_german("Die Kinder essen Kuchen. Der Hund schläft im Korb.", answer=answer, min_score=0)
    assert (results, [one["reason"] for one in results.skipped]) == ([], ["it runs through more than one sentence"])


def test_a_question_that_fails_the_check_is_withheld_unless_the_check_is_off(ask_german, monkeypatch):
    monkeypatch.setattr("sgcm.german.check._weights", lambda: {"bias": -9.0})
    for answer in ("Kuchen", None):
        results = ask_german(PICNIC, answer=answer)
        assert results == []
        assert "may well be broken" in results.skipped[0]["reason"]
    assert questions(ask_german(PICNIC, check=False)) == PICNIC_QUESTIONS
    assert 0 < ask_german(PICNIC, answer="Kuchen", min_score=0)[0]["score"] < 0.01


@pytest.mark.parametrize(
    ("weights", "question"),
    [
        ({"bias": 5.0, "gap": 4.0}, "Wo essen die Kinder am Sonntag Kuchen?"),
        ({"bias": -5.0, "gap": 9.0}, "Die Kinder essen am Sonntag Kuchen wo?"),
    ],
)
def test_a_question_keeps_its_word_order_only_if_the_usual_one_fails(ask_german, monkeypatch, weights, question):
    monkeypatch.setattr("sgcm.german.check._weights", lambda: {**weights, "model alone": -9.0})
    for min_score in (None, 0):
        [result] = ask_german(PICNIC, answer="im Garten", min_score=min_score)
        assert (result["question"], result["in_place"]) == (question, question.startswith("Die"))
    assert not any(result["in_place"] for result in ask_german(PICNIC, min_score=0))


def test_an_answer_in_brackets_gets_a_question_with_the_usual_record(ask_german, monkeypatch):
    monkeypatch.setattr("sgcm.german.check._weights", lambda: {"bias": 5.0, "aside": 1.0})
    text = "Das Ultimatum (englisch Final Demand) wurde im Juli gestellt."
    [result] = ask_german(text, answer="Final Demand", attention=True)
    assert_well_formed(result, text, added=["tokens", "attention", *ADDED[1:]])
    assert result["question"] == "Wie heißt das Ultimatum auf Englisch?"
    assert len(result["tokens"]) == len(result["attention"]["scores"]) == 7


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Paul Weber (* 1900) heiratete Ada Brandt (* 1921).", "Wann wurde Paul Weber geboren?"),
        ("Paul Weber (Maler) heiratete Ada Brandt (* 1921).", "Wann wurde Paul Weber geboren?"),
        ("Das Haus von Ada Brandt (* 1921) steht in Ulm.", "Wann wurde das Haus von Ada Brandt geboren?"),
        ("Das Haus von Ada Brandt (1850–1921) steht in Ulm.", "Wann starb das Haus von Ada Brandt?"),
    ],
)
def test_the_dates_of_a_life_go_to_nobody_else(ask_german, text, wrong):
    assert wrong not in questions(ask_german(text, answer="1921", min_score=0)).values()


def test_verifying_the_rules_draft_gives_what_greedy_search_gives(ask_german):
    text = f"{LONG} {PICNIC} Sie spart Geld, um ein Fahrrad zu kaufen."
    drafted, searched = ask_german(text, check=False), ask_german(text, check=False, num_beams=1)
    assert questions(drafted) == questions(searched)
    assert [one["score"] for one in drafted] == pytest.approx([one["score"] for one in searched], abs=1e-4)


def test_a_quiz_leaves_out_questions_that_rest_on_a_pronoun_and_those_it_has_had(ask_german):
    text = f"{PICNIC} Er starb 1832 in Weimar."
    assert {one["rests_on_pronoun"] for one in ask_german(text) if "1832" in one["evidence"][0]["text"]} == {True}
    first = ask_german(text, standalone=True, num_questions=3)
    with pytest.warns(UserWarning, match="Found 1 distinct question of the 10"):
        assert questions(first + ask_german(text, standalone=True, avoid=first)) == PICNIC_QUESTIONS


def test_a_quotation_inside_another_takes_no_sentence_from_it(ask_german):
    wanted = ["Der König wohnt in Rom.", "Die Katze frisst den Fisch."]
    results = ask_german(" ".join([*wanted, PICNIC]), about=[" ".join(wanted), "König"], min_score=0)
    assert {result["evidence"][0]["text"] for result in results} == set(wanted)


def test_in_a_document_only_prose_is_asked_about(ask_german):
    document = Document.from_text("# Der Hund frisst Fleisch.\n\nDie Kinder essen Kuchen.")
    evidence = [result["evidence"][0] for result in ask_german(document)]
    assert {(one["text"], one["section"]) for one in evidence} == {
        ("Die Kinder essen Kuchen.", "Der Hund frisst Fleisch.")
    }


def test_unknown_words_are_copied_intact_and_recorded_as_copied(ask_german):
    [result] = ask_german("Die Kinder essen Zwetschgenknödelchen in Xqüarzhausen-Süd.", answer="Die Kinder")
    assert result["question"] == "Wer isst Zwetschgenknödelchen in Xqüarzhausen-Süd?"
    decided = {token["text"]: token["decision"] for token in result["tokens"]}
    assert (decided["Wer"], decided["Zwetschgenknödelchen"]) == ("Generate", "Copy")


def test_inputs_with_and_without_answers_mix_and_keep_their_order(ask_german):
    rows = [{"context": TEXT, "answer": "kuchen"}, PICNIC, "Inhalt", {"context": PICNIC, "answer": "im Garten"}]
    first, second, third, fourth = ask_german(rows)
    assert questions(first) == {"kuchen": PICNIC_QUESTIONS["Kuchen"]}
    assert (questions(second), third) == (PICNIC_QUESTIONS, [])
    assert questions(fourth) == {"im Garten": PICNIC_QUESTIONS["im Garten"]}


def test_answer_start_chooses_the_sentence(ask_german):
    text = "Der König wohnt in Rom. Der Papst starb in Rom."
    [result] = ask_german(text, answer="in Rom", answer_start=text.rindex("in Rom"))
    assert result["question"] == "Wo starb der Papst?"


def test_several_questions_for_one_answer_are_distinct_and_the_best_comes_first(ask_german):
    results = ask_german(PICNIC, answer="im Garten", num_questions=3, check=False)
    assert len({result["question"] for result in results}) == 3
    assert results[0]["question"] == PICNIC_QUESTIONS["im Garten"]


@given(st.lists(st.sampled_from([*PICNIC.split(), "<unk>", "„Faust“", "(alt)", "😀", ",", "\n\n", "3."]), min_size=1))
def test_any_text_gives_results_that_point_into_it(ask_german, words):
    text = "Heute " + " ".join(words)
    for result in [*ask_german(text), *ask_german(text, answer="Heute")]:
        assert_well_formed(result, text, added=ADDED)
        assert text[result["start"] : result["end"]] == result["answer"]
        assert "<unk>" in text or "<unk>" not in result["question"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"answer": "Torte"}, "needs words of the text"),
        ({"answer": ""}, "answer is empty"),
        ({"answer_start": 4}, "No answer was given"),
        ({"answer": "Kuchen", "salient": "Kuchen"}, "cannot steer"),
        ({"multiple_choice": True}, "needs an SGCM"),
        ({"consensus": True}, "needs an SGCM"),
        ({"quality": "high"}, "needs an SGCM"),
        ({"seed": 0}, "needs an SGCM"),
        ({"min_score": 80}, "from 0 to 1"),
    ],
)
def test_what_this_model_cannot_do_is_refused(ask_german, options, message):
    with pytest.raises(ValueError, match=message):
        ask_german(PICNIC, **options)


def test_an_overlong_sentence_is_never_dropped_silently(ask_german):
    text = "Die Kinder essen " + "Kuchen und " * 150 + f"Eis. {PICNIC}"
    with pytest.warns(UserWarning, match="No question for “Die Kinder.*more than 250 words"):
        assert questions(ask_german(text)) == PICNIC_QUESTIONS
    with pytest.raises(ValueError, match="the limit is 250"):
        ask_german(text, answer="Eis")


def test_attention_points_at_the_copied_word_and_is_drawn(ask_german, tmp_path):
    [result] = ask_german("Die Kinder zahlen 5 $^$ für Kuchen.", answer="Die Kinder", attention=True)
    row = result["attention"]["scores"][[token["text"] for token in result["tokens"]].index("Kuchen")]
    assert result["attention"]["words"][row.index(max(row))] == "Kuchen"
    plot_attention(result, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_prints_each_sentence_with_its_questions(needs_german, tmp_path, capsys):
    (tmp_path / "t.txt").write_text(TEXT, encoding="utf-8-sig", newline="\r\n")
    main(["qud", str(tmp_path / "t.txt")])
    assert capsys.readouterr().out.startswith(f"{PICNIC}\n  Wer isst am Sonntag Kuchen im Garten? – Die Kinder\n")
    main(["qud", str(tmp_path / "t.txt"), "--answer", "Kuchen", "--format", "jsonl", "--plot", str(tmp_path / "a.svg")])
    assert json.loads(capsys.readouterr().out)["question"] == PICNIC_QUESTIONS["Kuchen"]
    assert (tmp_path / "a.svg").exists()


@pytest.mark.parametrize("page", ["README.md", "docs/german.md", "model_cards/pointer-generator-de.md"])
def test_the_manuals_german_examples_run(needs_german, page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    first = next(at for at, block in enumerate(blocks) if "pointer-generator-de" in block)
    exec("import sgcm\nfrom transformers import pipeline\n" + "\n".join(blocks[first:]), {})
    assert PICNIC_QUESTIONS["Die Kinder"] in capsys.readouterr().out
