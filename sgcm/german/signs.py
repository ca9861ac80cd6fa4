"""What the check looks at in a question that opens with the answer's phrase."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sgcm.german.annotation import Marked, Ruling
from sgcm.german.chunks import chunk_at, continues_a_name, is_noun
from sgcm.german.clauses import COPULAS, PREPOSITION_TAGS, is_finite
from sgcm.german.nouns import NOUN_TAGS, YEAR, is_listed

SHORT_STATEMENT = 10  # words


def signs_of_a_question(marked: Marked, ruling: Ruling, question: Sequence[str], by_model: bool) -> Iterator[str]:
    yield from _signs_of_the_phrase(ruling)
    yield from _signs_of_the_question_word(ruling)
    yield from _signs_of_the_parse(ruling)
    yield from _signs_of_the_chunk(ruling)
    yield from _signs_of_the_wording(marked, ruling, question)
    if sum(tag in ("FM", "XY") for tag in marked.tagged.tags["pos"]) > 1:
        yield "foreign words"
    if list(question) != ruling.question:
        yield from _signs_of_a_departure(marked, ruling, question)
    elif not by_model:
        yield "rules alone"


def _signs_of_a_departure(marked: Marked, ruling: Ruling, question: Sequence[str]) -> Iterator[str]:
    """For a question of the model's that is not the rules'."""
    yield "model alone"
    in_sentence = Counter(word.lower() for word in marked.tagged.words)
    asked, drafted = (
        Counter(word.lower() for word in words if word.lower() in in_sentence) for words in (question, ruling.question)
    )
    if any(count > in_sentence[word] for word, count in asked.items() if word != ","):
        yield "model repeats"
    if asked == drafted:
        yield f"model changes {'a guess' if ruling.phrase.rule == 'guessed' else 'the wording'}"
    yield from ["model adds"] * bool(asked - drafted) + ["model drops"] * bool(drafted - asked)


def _signs_of_the_phrase(ruling: Ruling) -> Iterator[str]:
    phrase = ruling.phrase
    part, asked = phrase.part, phrase.question_words
    is_sure = phrase.rule in ("careful", "whole")
    yield from (f"rule {word}" for word in phrase.rule.split())
    yield f"statement {ruling.statement.kind}"
    if left_out := ruling.statement.left_out:
        yield (
            "statement drops a verb"
            if any(tag.startswith(("V", "PTKVZ")) for tag in left_out)
            else "statement drops words"
        )
    if ruling.statement.is_cut_off:
        yield "statement is cut off"
    if ruling.is_alias:
        yield "alias"
    if not phrase.fronted:
        kind = (
            asked if asked in ("wer", "was", "wen", "wem", "wo", "wann", "wie") else asked[:2] * asked.startswith("wo")
        )
        yield f"{'sure' if is_sure else 'unsure'} {kind if kind == asked else 'preposition'}"
    if not is_sure:
        yield f"unsure {'front' if part.head.i < phrase.clause.verbs[0].i else 'body'}"
        yield f"unsure label {part.label if part.label in ('sb', 'oa', 'pd', 'mo', 'op') else 'other'}"
        if part.noun_class is None and not phrase.fronted:
            yield "unknown noun"
    if len(phrase.fronted) + len(phrase.leading) > 5:
        yield "long opening"


def _signs_of_the_question_word(ruling: Ruling) -> Iterator[str]:
    phrase = ruling.phrase
    clause, part, asked = phrase.clause, phrase.part, phrase.question_words.split()[-1]
    if phrase.fronted or part.is_clause or part.noun is None or part.noun.tag_ not in (*NOUN_TAGS, "FM", "XY"):
        return
    is_a_name, is_someone = part.noun.tag_ != "NN", asked in ("wer", "wen", "wem")
    if asked == "wann":
        yield from (
            ["wann for no time"] * (part.noun_class != "time") * (part.preposition not in ("nach", "vor", "während"))
        )
    elif is_someone and part.noun_class == "person":
        is_sure = is_listed(part.noun) or clause.verb_is("human") or any(one.dep_ == "pnc" for one in part.noun.lefts)
        yield from ["unsure person"] * (not is_sure and not clause.labelled("pd"))
    elif asked == "was" and part.label == "sb":
        acts = clause.verb_is("acting") or clause.verb_is("human")
        yield from ["was acts"] * (acts and not clause.is_passive) + ["was for a name"] * is_a_name
        yield from ["was for a group"] * (part.noun_class == "group")
    if not is_a_name and not is_listed(part.noun):
        yield "unlisted noun"
    if (
        part.preposition
        and part.label != "sbp"
        and not clause.governs(part.preposition)
        and asked not in ("wann", "warum")
    ):
        yield "wo for a place" if asked == "wo" and part.noun_class == "place" else "free preposition"
    if continues_a_name(part.noun) and part.noun.ent_type_ in ("MISC", "ORG") and part.noun_class != "group":
        yield "end of a title"
    if is_a_name and part.preposition:
        yield "name after a preposition"


def _signs_of_the_chunk(ruling: Ruling) -> Iterator[str]:
    """Whether the parts of speech show the same phrase as the parse does."""
    part = ruling.phrase.part
    if part.is_clause or part.noun is None or not is_noun(part.noun):
        return
    chunk = chunk_at(part.noun)
    if chunk.start < part.words[0].i or chunk.stop > part.words[-1].i + 1:
        yield "chunk is wider"
    doc, answer = part.head.doc, ruling.phrase.answer
    if answer.start > chunk.stop and not ruling.phrase.fronted:
        yield "answer is an attribute"
    if sum(word.tag_ in PREPOSITION_TAGS and word.i >= answer.stop for word in part.words):
        yield "loses a preposition"
    if (
        sum(word.tag_ in PREPOSITION_TAGS for word in part.words[1:]) > 0
        and part.head.i > ruling.phrase.clause.verbs[0].i
    ):
        yield "takes a preposition along"
    before = doc[max(part.words[0].i - 1, 0)]
    if before.tag_ == "CARD" and not YEAR.fullmatch(before.text) and not part.preposition:
        yield "after a number"
    if part.words[-1].nbor().tag_ == "ADJA":
        yield "before an adjective"


def _signs_of_the_parse(ruling: Ruling) -> Iterator[str]:
    phrase = ruling.phrase
    clause, part, doc = phrase.clause, phrase.part, phrase.part.head.doc
    if len(doc) < SHORT_STATEMENT:
        yield "short statement"
    if not clause.is_plausible:
        yield f"implausible {'front' if part.head.i < clause.verbs[0].i else 'body'}"
    placed = {word.i for one in clause.parts for word in (*one.words, *one.trailing)} | {
        verb.i for verb in clause.verbs
    }
    if len(placed) + 1 < len(doc) and any(word.i not in placed and word.tag_ in NOUN_TAGS for word in clause.body):
        yield "stray nouns"
    kept = {*phrase.answer, *(word.i for word in (*phrase.fronted, *phrase.leading))}
    lost = [word for word in part.words if word.i not in kept]
    has_a_verb = any(word.tag_.startswith("V") or word.tag_ == "PTKVZ" for word in part.words)
    if has_a_verb and not part.is_clause and "," not in part.text:
        yield "verb in the phrase"
    if (nouns := sum(word.tag_ in NOUN_TAGS for word in lost)) and not phrase.verb:
        yield "loses nouns" if nouns > 1 else "loses a noun"
    before, after = doc[max(part.words[0].i - 1, 0)], doc[min(part.words[-1].i + 1, len(doc) - 1)]
    if after.tag_ in ("NE", "FM", "XY", "KON", "CARD") or after.dep_ in ("ag", "pg", "app") or after.lower_ == "von":
        yield "cut short"
    if before.i < part.words[0].i and (
        before.tag_ in ("KON", "APPR", "APPRART", "ART", "ADJA", "KOKOM") or before.text == ","
    ):
        yield "cut before" if not part.is_clause else "clause"


def _signs_of_the_wording(marked: Marked, ruling: Ruling, question: Sequence[str]) -> Iterator[str]:
    clause, used = ruling.phrase.clause, set(question)
    kept = [word for word in (*clause.front, *clause.body) if word.text in used and word.i not in ruling.phrase.answer]
    if commas := question.count(","):
        yield "commas" if commas > 1 else "a comma"
        if not any(word.tag_.startswith("V") and word not in clause.verbs for word in kept):
            yield "comma without a clause"
    elif any(map(is_finite, kept)):
        yield "second verb"
    if any(word.tag_ == "KON" for word in kept):
        yield "coordination"
    if any(word.tag_ in ("$(", "$.", "XY") for word in kept):
        yield "symbols"
    if any(word.tag_ == "PTKNEG" or word.lower_.startswith("kein") for word in kept):
        yield "negation"
    if not any(word.tag_ in NOUN_TAGS for word in kept) and len(question) < 6:
        yield "bare" if len(question) > 3 else "no words"
    verb = clause.verbs[0]
    is_auxiliary = verb.tag_ != "VVFIN" and not any(word.tag_.startswith("V") for word in kept)
    if is_auxiliary and (verb.tag_ == "VMFIN" or (verb.lemma_ in COPULAS and not clause.labelled("pd"))):
        yield "no main verb"
    if (
        ruling.phrase.part.label == "sb"
        and ruling.phrase.needs_singular
        and any(word.lower_.startswith("ihr") for word in kept)
    ):
        yield "their"
