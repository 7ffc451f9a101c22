import pytest

from spacy_stackparse.languages import LANGUAGES
from spacy_stackparse.ml.guessing import guess, plainly_other


@pytest.mark.parametrize(
    "text, language",
    [
        ("Je t'aime", "fr"),
        ("¿Dónde está el baño?", "es"),
        ("ありがとう", "ja"),
        ("我想喝水。", "zh"),
        ("@john_the_walker Где мой телефон? https://example.com/where-is-my-phone", "ru"),
        ("A kutya a kertben ugat, és a macska a házban alszik.", "xx"),
        ("12:30 :-)", "xx"),
        ("", "xx"),
    ],
)
def test_a_text_is_in_one_of_the_languages_or_in_none(text, language):
    assert guess(text, LANGUAGES) == language


def test_a_treebank_may_be_named_after_its_language():
    assert guess("Il pleut depuis ce matin.", ["fr_gsd", "es_gsd", "mine"]) == "fr_gsd"
    assert guess("Il pleut depuis ce matin.", ["yours", "mine"]) == "xx"


@pytest.mark.parametrize(
    "text, other",
    [
        ("Nous allons au marché demain matin.", "fr"),
        ("Ich habe heute leider keine Zeit für dich.", "de"),
        ("我明天早上要去市场买东西。", "zh"),
        ("Bonjour!", None),
        ("Giovanni Rossi, Françoise Dupont, Jürgen Müller, José María Núñez", None),
        ("omg lol sooo tru hahaha idk brb", None),
        ("We had a crème brûlée and some coffee after dinner.", None),
        ("a1b2 0x3f 17.5 ==> ###", None),
    ],
)
def test_only_plain_cases_are_another_language_than_english(text, other):
    assert plainly_other(text, "en") == other
