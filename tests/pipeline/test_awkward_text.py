import pytest
from helpers import analysis, assert_valid_ud, assert_well_formed, rows, stackparse
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_stackparse
from spacy_stackparse.training.optimization.fast_path import use_fast_path

TEXTS = [
    "",
    " ",
    "\n\n\t ",
    "  Two  spaces,\ta tab and a hard\nline wrap. \n",
    "Emoji 👩‍👩‍👧 😂😂, 𝕞𝕒𝕥𝕙𝕤, zero\u200bwidth \u200b \x00\x07\x1b and 漢字 عربى — alone.",
    "—",
    "a\u2028b\x85c\xa0d\x0ce\u0301 İ ǅ ﷺ _ # |",
    "x" * 5000,
    "!" * 3000 + " " + "-" * 3000,
    " ".join(["Anna", "Bob", "Carla", "Dmitri"] * 200),
    "I don't think it’s Bob's. Is it?No.",
]


@pytest.fixture(scope="module", params=["fast", "torch"])
def nlp(request):
    nlp = spacy_stackparse.load("en")
    use_fast_path(nlp, request.param == "fast")
    return nlp


def test_the_text_is_kept_and_parsed_alike_alone_and_in_a_batch(nlp):
    for text, in_batch in zip(TEXTS, nlp.pipe(TEXTS), strict=True):
        alone = nlp(text)
        assert alone.text == text
        assert_well_formed(alone)
        assert analysis(alone) == analysis(in_batch)


@given(st.text(st.sampled_from("ab. \n\t'!—😂\u200b"), max_size=30))
def test_any_text_gives_trees(english, text):
    doc = english(text)
    assert doc.text == text
    assert_well_formed(doc)


@given(st.lists(st.tuples(st.sampled_from(["a", ".", "\n"]), st.sampled_from([True, False, None]))))
def test_any_boundaries_give_trees_and_those_between_words_are_kept(english, tokens):
    words, starts = [word for word, _ in tokens], [start for _, start in tokens]
    doc = english(Doc(english.vocab, words, sent_starts=starts))
    assert_well_formed(doc)
    for i in range(1, len(doc)):
        if "\n" not in words[i - 1 : i + 1] and starts[i] is not None:
            assert doc[i].is_sent_start == starts[i]


def test_the_output_is_valid_conllu(tmp_path):
    assert_valid_ud(stackparse("parse", input="\n\n".join(TEXTS)), tmp_path)


def test_invisible_characters_alone_change_nothing(english):
    text = "\ufeff\nWe saw \u200b the\n\u200b\nboat \u00ad"
    clean = "\nWe saw  the\n\nboat"
    ours, theirs = (
        [(t.text, t.tag_, t.head.text, t.sent.root.text) for t in english(given) if not t.is_space]
        for given in (text, clean)
    )
    assert ours == theirs
    outputs = [stackparse("parse", input=f"Look.\n{given}") for given in (text, clean)]
    assert rows(outputs[0]) == rows(outputs[1])


def test_whitespace_changes_nothing_but_a_blank_line_ends_a_sentence(english):
    def words(text):
        return [(t.text, t.tag_, t.dep_, t.head.text) for t in english(text) if not t.is_space]

    assert words(" The old\nman  saw\r\nthe\tboat.\n") == words("The old man saw the boat.")
    for blank in ("\n\n", "\r\n \r\n"):
        assert [s.text.strip() for s in english(f"We saw the{blank}boat").sents] == [
            "We saw the",
            "boat",
        ]


def test_a_long_text_is_analysed_like_its_parts(english):
    part = "The dog saw a cat. She did not like it, and she left. Why did they come? "
    alone = [(t.tag_, t.lemma_, t.dep_, t.is_sent_start) for t in english(part)]
    _, long, _ = english.pipe(["Hello there.", part * 200, "Bye."])
    assert [(t.tag_, t.lemma_, t.dep_, t.is_sent_start) for t in long] == alone * 200
