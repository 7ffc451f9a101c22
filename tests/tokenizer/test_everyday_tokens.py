import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

import spacy_stackparse
from spacy_stackparse.ml.spelling import normalise

# A bar marks a cut where no space stands.
CASES = {
    "en": [
        "a 3|GHz chip with 16|GiB|, 500|ml at 240|V or 300|dpi",
        "the 1990s|, MP3s|, H2O and seat 12A",
        "see Fig. 3|, Eq. 7|, no. 5 and pp. 12 of Lee et al. in the Dept. of Law",
        "They said no|. We ate a fig|.",
        "pens|, ink|, etc. are free|, as are pads etc|.",
        "Take vitamin C|. It helps J. A. Smith|.",
        "“|never|”|—|or|—|(|so|)|—|I do|n't|—|5|%|—|$|3",
        "in 1914|–|1918|, 20|—|30 and '|yes|'|--|then 7|--|8",
        "the U.S.|-|China talks and a “|pro|”|-|style",
        "https://example.org/a--b and ann--b@example.org",
        "It fell|.|[|12|] Everyday travellers like everyday things|, and she lets them|.",
        "•|one",
    ],
    "de": [
        "Am 3. Mai kam sie zum 2. Mal in die 10. Klasse|.",
        "Das war 1987|. Regen fiel auf Gleis 7|. Züge standen bis 12:30|.",
        "„|Es bleibt beim 3:0|.|“ Wir lesen Seite 12|. Dann ist Schluss|.",
        "Karl XII. starb|, und Anfang 19. Jahrhundert war Ruhe|.",
        "1. Die Frist läuft bis zum 31.12. und nicht länger|.",
        "vgl. Tab. 2|, Art. 5 Abs. 1 und Kap. 3 ff. dieser Art|.",
        "ein Chip mit 3|GHz|, 5|kWh und 1990|–|1995",
        "»|Nein|«|—|und ›|doch|‹",
    ],
}
BOLD = {ord("a") + i: 0x1D41A + i for i in range(26)}
TYPESETTINGS = {
    "curly": lambda text: text.replace("'", "’"),
    "modifier": lambda text: text.replace("n't", "nʼt"),
    "ligatures": lambda text: text.replace("fi", "ﬁ").replace("st", "ﬆ"),
    "soft hyphens": lambda text: text.replace("e", "e\u00ad"),
    "zero width": lambda text: (
        "\ufeff" + text.replace(".", "\u200b.\u200c").replace(" ", " \u2060")
    ),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "mathematical": lambda text: text.translate(BOLD),
}
PLAIN = {
    "en": "Dr. Lee can't find the café. It's first-rate, e.g. in the U.S. "
    "She didn't stay (see Fig. 2).",
    "de": "So geht's tägl. ins Café. Das fiel 1911. Er fährt ca. 5 km zum Menü. "
    "Über uns ist Mär. kalt.",
}


@pytest.fixture(scope="module")
def splitters():
    others = ["stack_encoder", "lemmatizer", "stack_tagger", "stack_parser"]
    return {lang: spacy_stackparse.load(lang, exclude=others) for lang in CASES}


def words(doc):
    return [token.text for token in doc]


@pytest.mark.parametrize(("lang", "cut"), [(lang, c) for lang in CASES for c in CASES[lang]])
def test_tokens(splitters, lang, cut):
    doc = splitters[lang].make_doc(cut.replace("|", ""))
    assert words(doc) == cut.replace("|", " ").split()
    assert doc.text == cut.replace("|", "")


@pytest.mark.parametrize("lang", PLAIN)
@pytest.mark.parametrize("typeset", TYPESETTINGS.values(), ids=TYPESETTINGS)
def test_typography_changes_neither_tokens_nor_sentences(splitters, lang, typeset):
    nlp, text = splitters[lang], typeset(PLAIN[lang])
    plain, doc = nlp(PLAIN[lang]), nlp(text)
    assert doc.text == text
    assert [(normalise(t.text), t.is_sent_start) for t in doc] == [
        (t.text, t.is_sent_start) for t in plain
    ]


PIECES = [
    *"aI1.—–-\"'’ \n\u200b\u00ad\u200d\u0301ﬁ𝐚😂[]«•",
    "No.",
    "Die",
    "The",
    "etc",
    "--",
    "n't",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(list(CASES)))
def test_any_text_is_kept_and_no_word_holds_a_space(splitters, text, lang):
    doc = splitters[lang](text)
    assert doc.text == text
    assert all(token.is_space or len(token.text.split()[0]) == len(token) for token in doc)


def test_an_abbreviation_by_context_has_its_own_norm(splitters):
    assert [token.norm_ for token in splitters["en"].make_doc("No. 5 can’t")] == [
        "no.", "5", "can", "not",
    ]  # fmt: skip


def test_a_special_case_may_have_typeset_characters_and_dashes():
    tokenizer = spacy_stackparse.load("en", enable=["stack_splitter"]).tokenizer
    for text in ("Hawai‘i’s", "Bose–Einstein"):
        tokenizer.add_special_case(text, [{"ORTH": text}])
    assert words(tokenizer("Hawai‘i’s Bose–Einstein.")) == ["Hawai‘i’s", "Bose–Einstein", "."]


def trained(*sentences):
    config = {"nlp": {"tokenizer": {"@tokenizers": "stackparse.Tokenizer.v1"}}}
    nlp = spacy.blank("en", config=config)
    pieces = [piece for text in sentences for piece in text.replace("|", "| ").split()]
    doc = Doc(nlp.vocab, [p.rstrip("|") for p in pieces], [p[-1] != "|" for p in pieces])
    nlp.initialize(lambda: [Example(doc, doc)])
    return nlp


def test_a_new_pipeline_knows_what_its_treebank_lacks():
    assert words(trained("A dog barks|.")("Fig. 3: 2GHz—“1–2”")) == [
        "Fig.", "3", ":", "2", "GHz", "—", "“", "1", "–", "2", "”",
    ]  # fmt: skip


def test_the_treebank_has_the_last_word():
    nlp = trained(*["Fig|. 1 has 5GHz in 1914–1918"] * 3)
    assert words(nlp("Fig. A has 2GHz in 1–2")) == ["Fig", ".", "A", "has", "2GHz", "in", "1–2"]
