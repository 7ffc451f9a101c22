import pickle

import pytest
import spacy
import srsly
from helpers import conllu, examples, stackparse
from spacy.tokens import Doc

from spacy_stackparse import InputError


def sentence(text):
    """Tokens are parted by spaces, or by ~ where no space follows; `zum=zu+dem` has two words."""
    lines, number = [], 1
    for chunk in text.split():
        tokens = chunk.split("~")
        for i, token in enumerate(tokens, 1):
            form, _, parts = token.partition("=")
            words, misc = (
                parts.split("+") if parts else [form],
                "_" if i == len(tokens) else "SpaceAfter=No",
            )
            if parts:
                lines.append(f"{number}-{number + len(words) - 1} {form} _ _ _ _ _ _ _ {misc}")
            for word in words:
                tag = {"zu": "APPR", "dem": "ART"}.get(word, "NN")
                arc = "0 root" if number == 1 else "1 dep"
                lines.append(f"{number} {word} {word} X {tag} _ {arc} _ {'_' if parts else misc}")
                number += 1
    return conllu("\n".join(lines))


@pytest.fixture
def trained(file):
    def make(lang, *texts, **settings):
        config = {"nlp": {"tokenizer": {"@tokenizers": "stackparse.Tokenizer.v1", **settings}}}
        nlp = spacy.blank(lang, config=config)
        batch = examples(nlp, file("a.conllu", "".join(map(sentence, texts))))
        nlp.initialize(lambda: batch)
        return nlp

    return make


def words(doc):
    return [token.text for token in doc]


def test_rules_follow_the_treebank(trained):
    nlp = trained("en", *["Wow~!!! an e-mail re-sent~, well~-~known approx. 5"] * 2)
    assert words(nlp("No?? e-book ill-fated approx. 7")) == [
        "No", "??", "e-book", "ill", "-", "fated", "approx.", "7",
    ]  # fmt: skip
    assert words(trained("en", *["Wow~!~!"] * 2)("No!!")) == ["No", "!", "!"]


def test_web_tokens_stay_whole_and_special_cases_can_be_added(english):
    tokens = [
        "@ann_1",
        "#fun",
        "a@b.org",
        "https://example.org/a?b=1",
        "👩‍👩‍👧",
        "👍🏽",
        "❤\ufe0f\u200d🔥",
        "🤷\u200d♀\ufe0f",
        ":-)",
        "!!!",
    ]
    assert words(english.make_doc(" ".join(tokens))) == tokens
    tokenizer = pickle.loads(pickle.dumps(english.tokenizer))
    tokenizer.add_special_case("gimme", [{"ORTH": "gim"}, {"ORTH": "me"}])
    assert words(tokenizer("gimme e-mail")) == ["gim", "me", "e-mail"]


def test_a_later_format_is_refused(trained):
    tokenizer = trained("xx", "a b").tokenizer
    saved = srsly.msgpack_loads(tokenizer.to_bytes())
    saved["stackparse"]["format_version"] = 99
    with pytest.raises(InputError, match="format 99"):
        tokenizer.from_bytes(srsly.msgpack_dumps(saved))


def test_a_pipeline_of_an_earlier_release_still_rewrites_the_text(trained, tmp_path):
    trained("de", "Er geht zum=zu+dem Haus~.", multiword_tokens="split").to_disk(tmp_path / "nlp")
    nlp, text = spacy.load(tmp_path / "nlp"), "Zum Glück,  ZUM zum."
    doc = nlp(text)
    assert doc.text == "Zu dem Glück,  ZU DEM zu dem." and doc._.original_text == text
    assert [text[slice(*token._.original_span)] for token in doc] == [
        "Zum", "Zum", "Glück", ",", " ", "ZUM", "ZUM", "zum", "zum", ".",
    ]  # fmt: skip
    assert words(nlp(Doc(nlp.vocab, ["zum"]))) == ["zum"]


def test_unseen_words_are_expanded_by_their_ending(trained):
    nlp = trained("es", "Quiero mirarlo=mirar+lo tomarlo=tomar+lo usarlo=usar+lo solo pelo")
    assert words(nlp("Comprarlo hielo")) == ["Comprar", "lo", "hielo"]
    assert nlp("Comprarlo").text == "Comprarlo"


def test_a_divided_token_keeps_its_letters(trained):
    nlp = trained("xx", "Dámelo=Da+me+lo y entregá-la=entregar+la del=de+el perro")
    doc = nlp("dámelo del entregá-la")
    assert doc.text == "dámelo del entregá-la"
    assert words(doc) == ["dá", "me", "lo", "del", "entregá", "-la"]
    assert [token.norm_ for token in doc] == ["da", "me", "lo", "del", "entregar", "la"]


def test_context_decides_an_ambiguous_form(trained):
    nlp = trained("xx", *["Lui viene dai=da+i nonni", "Tu mi dai pane"] * 10)
    assert words(nlp("Lei viene dai campi"))[2:4] == ["da", "i"]
    assert words(nlp("Non mi dai niente"))[2] == "dai"


def test_english_contractions_get_range_lines():
    text = stackparse("parse", input="I don't know Ann’s cat.")
    assert "2-3\tdon't\t" in text and "5-6\tAnn’s\t" in text
