import pytest

from sgcm.readers.languages import check_language
from tests.readers.samples import FAULTS

SPANISH, ENGLISH = ((FAULTS / name).read_text(encoding="utf-8") for name in ("spanish.txt", "english.txt"))


@pytest.mark.parametrize(
    ("text", "known", "message"),
    [
        (SPANISH, "en", "in Spanish, and this model knows only English. Translate it"),
        (SPANISH.upper(), "en-GB", "in Spanish"),
        (f"{ENGLISH} {SPANISH * 50}", "en", "in Spanish"),
        (ENGLISH, "de", "in English, and this model knows only German. Use the English model"),
        ("Die Kinder essen am Sonntag Kuchen im Garten.", "en", "in German.*sgcm qud"),
        ("北京是中国的首都,有很多人口。", "en", "in Chinese"),
    ],
    ids=range(6),
)
def test_a_text_in_another_language_is_refused_by_name_with_the_cure(text, known, message):
    with pytest.raises(ValueError, match=message):
        check_language(text, known)


@pytest.mark.parametrize(
    ("text", "known"),
    [
        *((text, "en") for text in ("Zoë sold her kettle.", "José García visited São Paulo.", "1 + 1 = 2", "x")),
        ("Femur, tibia, fibula, patella form a leg.", "en"),
        ("Tacos, burritos, enchiladas, quesadillas are Mexican dishes.", "en"),
        ("Nguyễn Văn An lives in Hà Nội.", "en"),
        ("Li Wei (李伟) wrote 红楼梦 in 1791.", "en"),
        ("Juan Ponce de León y Figueroa met María de los Ángeles de la Cruz.", "en"),
        (f"{SPANISH} {ENGLISH * 100}", "en"),
        *((SPANISH, known) for known in ("es", None, "multilingual")),
    ],
    ids=range(13),
)
def test_foreign_names_quotations_and_a_model_of_that_language_pass(text, known):
    assert check_language(text, known) is None
