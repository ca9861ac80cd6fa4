"""The two changes that a question makes to a sentence's words: the first one's case, and the verb's number."""

from functools import lru_cache

from sgcm.extras import import_extra
from sgcm.german.nouns import NOUN_TAGS
from sgcm.german.parsing import Token, parser

_THIRD_SINGULAR, _THIRD_PLURAL = 2, 5


def inside_sentence(word: Token) -> str:
    """A word's spelling once it no longer opens the sentence."""
    if word.i > 0 or word.tag_ in (*NOUN_TAGS, "FM", "XY", "TRUNC") or not word.text[1:].islower():
        return word.text
    if word.tag_ == "VVINF" and word.dep_ == "sb":  # "Wahrsagen ist ..."
        return word.text
    is_part_of_name = word.tag_ == "ADJA" and word.ent_type_ == "LOC" and word.text.endswith("er")  # "Berliner"
    is_known = parser().vocab.has_vector(word.lower_) or (word.tag_.startswith(("AD", "PROAV")) and not word.ent_type_)
    return word.lower_ if is_known and not is_part_of_name else word.text


def singular(verb: Token) -> str | None:
    """A finite verb's third person singular. None if its form cannot be accounted for."""
    if verb.morph.get("Number") != ["Plur"]:
        return verb.text
    is_past_modal = verb.tag_ == "VMFIN" and verb.lower_.endswith("ten")  # "mussten" is often tagged as present
    return _singular(verb.lower_, verb.lemma_.lower(), verb.morph.get("Tense") == ["Pres"] and not is_past_modal)


@lru_cache(maxsize=20_000)
def _singular(form: str, lemma: str, is_present: bool) -> str | None:
    """A lemma counts only if it conjugates back to the form. In the present, the plural is the infinitive."""
    conjugate = import_extra("ablaut", "german").conjugate
    for infinitive in [lemma, *[form] * is_present]:
        try:
            table = conjugate(infinitive)
        except ValueError:
            continue
        for tense in (table.present, table.preterite, table.konjunktiv2):
            if tense[_THIRD_PLURAL] == form and parser().vocab.has_vector(tense[_THIRD_SINGULAR]):
                return tense[_THIRD_SINGULAR]
    return form[:-1] if form.endswith("ten") and parser().vocab.has_vector(form[:-1]) and not is_present else None
