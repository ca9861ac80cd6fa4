import pytest

from sgcm.german.annotation import tag
from sgcm.german.parsing import as_sentence, join_words, parse, tokenize
from sgcm.german.questions import questions_of
from tests.support import PICNIC, PICNIC_QUESTIONS


def by_answer(sentence):
    words = as_sentence(tokenize(sentence))
    [doc] = parse([words])
    return {
        sentence[slice(*words.span_of(phrase.answer))]: join_words(question, words, sentence)
        for phrase, question in questions_of(doc)
    }


def test_the_papers_example_gives_its_four_questions():
    assert by_answer(PICNIC) == PICNIC_QUESTIONS


@pytest.mark.parametrize(
    ("sentence", "answer", "question"),
    [
        ("Die Steine liegen im Wasser.", "Die Steine", "Was liegt im Wasser?"),
        ("Die Bauern haben das Feld verkauft.", "Die Bauern", "Wer hat das Feld verkauft?"),
        ("Der König besuchte den Papst.", "den Papst", "Wen besuchte der König?"),
        ("Die Lehrerin schenkt dem Jungen ein Buch.", "dem Jungen", "Wem schenkt die Lehrerin ein Buch?"),
        ("Der Zug kommt am Abend an.", "am Abend", "Wann kommt der Zug an?"),
        ("Im Winter schlafen die Bären.", "die Bären", "Wer schläft im Winter?"),
        ("Die Familie fuhr nach Italien.", "nach Italien", "Wohin fuhr die Familie?"),
        ("Die Kartoffel stammt aus Südamerika.", "aus Südamerika", "Woher stammt die Kartoffel?"),
        ("Das Spiel fiel wegen des Regens aus.", "wegen des Regens", "Warum fiel das Spiel aus?"),
        ("Er blieb zu Hause, weil er krank war.", "weil er krank war", "Warum blieb er zu Hause?"),
        ("Der Arzt spricht mit der Mutter.", "mit der Mutter", "Mit wem spricht der Arzt?"),
        ("Man schneidet das Brot mit einem Messer.", "mit einem Messer", None),  # it may be the bread's attribute
        ("Mit einem Messer schneidet man das Brot.", "Mit einem Messer", "Womit schneidet man das Brot?"),
        ("Das Denkmal erinnert an den Krieg.", "an den Krieg", "Woran erinnert das Denkmal?"),
        ("Die Burg wurde von den Rittern gebaut.", "von den Rittern", "Von wem wurde die Burg gebaut?"),
        ("In der Stadt leben etwa 500 Menschen.", "etwa 500", "Wie viele Menschen leben in der Stadt?"),
        ("Goethe starb im Jahr 1832.", "1832", "In welchem Jahr starb Goethe?"),
        ("Seit 1990 ist Berlin die Hauptstadt.", "Seit 1990", "Seit wann ist Berlin die Hauptstadt?"),
        ("Der Maler wohnte in Paris und starb in Rom.", "in Rom", "Wo starb der Maler?"),
        ("Der Dichter (1749–1832) schrieb das Buch „Faust“.", "Der Dichter", "Wer schrieb das Buch „Faust“?"),
    ],
)
def test_a_phrase_gets_its_question_words_and_german_word_order(sentence, answer, question):
    assert by_answer(sentence).get(answer) == question


@pytest.mark.parametrize("sentence", ["Wo wohnt der König?", "Geschichte der Stadt", "Komm bitte nach Hause!", "1990"])
def test_what_is_no_statement_gives_no_question(sentence):
    assert by_answer(sentence) == {}


def test_tags_hold_roles_noun_classes_and_the_forms_to_offer():
    [doc] = parse([tokenize(PICNIC)])
    tagged = tag(doc)
    assert tagged.tags["role"][:6] == ["B-A0", "I-A0", "V", "B-AM-TMP", "I-AM-TMP", "B-A1"]
    assert list(filter(None, tagged.tags["noun_class"])) == ["person", "time", "thing", "place"]
    assert tagged.as_read(offer_forms=True)[0] == ["die", *tagged.words[1:], "isst"]
