"""English verb forms, for undoing do-support and for noticing where it went wrong."""

import re

_IRREGULAR = """
arise arose, awake awoke, bear bore, beat beat, become became, befall befell, begin began, behold beheld, bend bent,
bid bade, bind bound, bite bit, bleed bled, blow blew, break broke, bring brought, build built, burst burst,
buy bought, cast cast, catch caught, choose chose, cling clung, come came, cost cost, creep crept, cut cut,
deal dealt, dig dug, do did, draw drew, drink drank, drive drove, dwell dwelt, eat ate, fall fell, feed fed,
feel felt, fight fought, find found, flee fled, fling flung, fly flew, forbid forbade, forget forgot,
forgive forgave, freeze froze, get got, give gave, go went, grind ground, grow grew, hang hung, have had,
hear heard, hide hid, hit hit, hold held, hurt hurt, keep kept, kneel knelt, know knew, lay laid, lead led,
leave left, lend lent, let let, lie lay, light lit, lose lost, make made, mean meant, meet met, overcome overcame,
pay paid, put put, read read, ride rode, ring rang, rise rose, run ran, say said, see saw, seek sought, sell sold,
send sent, set set, shake shook, shine shone, shoot shot, shut shut, sing sang, sink sank, sit sat, slay slew,
sleep slept, speak spoke, spend spent, spin spun, spread spread, spring sprang, stand stood, steal stole,
stick stuck, sting stung, strike struck, swear swore, sweep swept, swim swam, swing swung, take took, teach taught,
tear tore, tell told, think thought, throw threw, thrust thrust, understand understood, wake woke, wear wore,
weave wove, weep wept, win won, withdraw withdrew, write wrote
"""
_PAST = dict(pair.split() for pair in _IRREGULAR.split(","))
BASE_OF_PAST = {past: base for base, past in _PAST.items()}
_ONLY_PAST = set(_PAST.values()) - {*_PAST, "ground", "rose", "bit"} | {"was", "were"}


def looks_past(word: str) -> bool:
    return word in _ONLY_PAST or bool(re.fullmatch(r"[a-z]{2,}[a-df-z]ed", word))


def past_tense(verb: str) -> str:
    if verb in _PAST:
        return _PAST[verb]
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb):
        return verb + verb[-1] + "ed"
    return verb.removesuffix("e") + "ed"


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(s|x|z|ch|sh|o)$", verb) else "s")
