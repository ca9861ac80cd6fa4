import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import ThreadpoolController

from sgcm.german import parsing
from sgcm.german.annotation import mark_answers, mark_phrases
from sgcm.german.parsing import as_sentence, join_words, question_words, split_sentences, tokenize

PIECES = [
    "Der",
    "König",
    "aß",
    "am",
    "3.",
    "Mai",
    "z. B.",
    "Brot.",
    "Er",
    "kam",
    "(oft)",
    "„Ja“",
    ",",
    "!",
    "\n",
    "\n\n",
]
texts = st.lists(st.sampled_from([*PIECES, "\ufeff", "😀", "[1]", "(", "Ko\u0308ln"]), max_size=25).map(" ".join)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Er kam am 3. Mai 1832.", "Dann ging er."],
        ["Dr. Meier aß z. B. Brot.", "Es regierte Ludwig XIV.", "Er war König."],
        ["Sie rief: „Komm!“", "Der Hund\nkam (ca. 5 Min. später)."],
        ["Die Stadt ist alt.[1]", "Sie liegt am Rhein."],
    ],
)
def test_sentences_end_at_full_stops_but_not_at_ordinals_or_abbreviations(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@given(texts)
def test_sentences_hold_every_character_but_white_space_once(text):
    assert "".join("".join(text[start:end].split()) for start, end in split_sentences(text)) == "".join(text.split())


@given(texts)
def test_every_phrase_lies_in_its_sentence_and_is_found_again_from_its_span(text):
    found = list(mark_phrases([text]))
    again = mark_answers([(text, span) for _, _, span in found])
    for (_, marked, (start, end)), same in zip(found, again, strict=True):
        assert marked.span[0] <= start < end <= marked.span[1]
        assert same.words.span_of(same.answer) == marked.words.span_of(marked.answer)


def test_a_final_year_is_no_ordinal_and_a_missing_full_stop_is_added():
    assert as_sentence(tokenize("Er starb 1832.")).texts == as_sentence(tokenize("Er starb 1832")).texts
    assert as_sentence(tokenize("Er starb 44 v. Chr.")).texts[-2:] == ["Chr.", "."]


def test_a_question_divides_into_the_words_that_were_joined():
    source = as_sentence(tokenize("Karl V. maß 3,5 km/h bei 20 °C, sagt man."))
    words = ["Wer", *source.texts[2:-1], "Karl", "V.", "?"]
    assert join_words(words, source) == "Wer maß 3,5 km/h bei 20 °C, sagt man Karl V.?"
    assert question_words(join_words(words, source), source.texts) == words


def test_a_missing_pipeline_gives_its_install_command():
    with pytest.raises(ImportError, match="python -m spacy download de_core_news_absent"):
        parsing.load_spacy("de_core_news_absent")


@pytest.mark.parametrize(
    ("sentences", "between"),
    [
        (["Der Hund schläft im Korb", "Katzen fressen Fisch"], "\n"),
        (["1. Der Hund schläft.", "2. Die Katze frisst."], "\n"),
        (["Wir sahen:", "- Der Hund schläft", "- Katzen fressen"], "\n"),
        (["Er starb 1509.", "Ihm folgte sein Sohn."], " "),
        (["Das Land war groß.", "Anfang Mai zerfiel es."], ""),
        (["Am Sonntag essen die\nKinder im\nGarten Kuchen."], ""),
    ],
)
def test_lines_lists_and_years_end_sentences_but_a_wrapped_line_does_not(sentences, between):
    text = between.join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_a_long_run_without_spaces_is_one_sentence():
    assert split_sentences("a" * 100_000) == [(0, 100_000)]


def test_numpy_has_one_thread_for_the_parse_and_the_caller_s_number_after_it(monkeypatch):
    blas, seen = ThreadpoolController().select(user_api="blas"), []
    if not blas.info():
        pytest.skip("this NumPy's threads cannot be set")

    def pipe(docs, batch_size):
        seen.extend(one["num_threads"] for one in blas.info())
        yield from docs

    monkeypatch.setattr(parsing.parser(), "pipe", pipe)
    parsing._numpy_threads.cache_clear()  # other tests may have loaded more libraries since
    with blas.limit(limits=2):
        next(parsing.parse([tokenize("Der Hund schläft.")] * 2))
        assert {one["num_threads"] for one in blas.info()} == {2}
    assert set(seen) == {1}
