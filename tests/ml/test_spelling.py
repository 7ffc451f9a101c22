import pytest

from spacy_stackparse.ml.spelling import is_link, normalise, plain_letters


@pytest.mark.parametrize(
    ("form", "plain"),
    [
        ("diﬃcult", "difficult"),
        ("Ver\u00adsiche\u00adrung", "Versicherung"),
        ("\ufeffThe", "The"),
        ("zero\u200bwidth\u200e", "zerowidth"),
        ("Auf\u200clage", "Auflage"),
        ("Mu\u0308tter", "Mütter"),
        ("Mu\u00ad\u0308tter", "Mütter"),
        ("𝐛𝐨𝐥𝐝", "bold"),
        ("𝑐ℎ𝑎𝑡", "chat"),
    ],
)
def test_typography_is_removed(form, plain):
    assert normalise(form) == plain_letters(form) == plain


@pytest.mark.parametrize("form", ["n’t", "nʼt", "n´t", "n‘t"])
def test_apostrophes_are_straightened(form):
    assert normalise(form) == "n't"


@pytest.mark.parametrize(
    "form", ["\u200b", "\u00ad", "\u200d", "می\u200cروم", "क्\u200dष", "👩\u200d💻", "❤\ufe0f"]
)
def test_what_is_needed_is_kept(form):
    assert normalise(form) == plain_letters(form) == form


@pytest.mark.parametrize("form", ["m²", "½", "™", "，", "“", "nº", "น้ำ"])
def test_plain_letters_keep_signs(form):
    assert plain_letters(form) == form


@pytest.mark.parametrize(
    "word", ["https://t.co/Ab", "WWW.Example.fr", "bit.ly/Cats", "Amazon.com", "ann@example.fr"]
)
def test_links(word):
    assert is_link(word)


@pytest.mark.parametrize("word", ["awww.", "and/or", "@ann", "e.g.", "done.Next", ".NET", "3.5/5"])
def test_lookalikes_of_links(word):
    assert not is_link(word)
