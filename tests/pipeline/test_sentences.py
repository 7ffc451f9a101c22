import textwrap

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

import spacy_stackparse

# A bar marks the start of a sentence.
BY_RULE = {
    "en": [
        "As Fig. 4 shows, Dr. Okafor and Sgt. Wu were right. |The rest is in Vol. 2 of the series.",
        "We flew to the U.K. |The weather was bad.",
        "Both carry p.Gly551Asp in one allele.",
        "She lacks vitamin B. |It makes her tired.",
        "We scored 6. |I was glad. |We take Route 9. |Trucks crawl.[sic] |It is so.",
        "We left at 6 p.m. |I was home by seven.",
        '"Is it far?" the boy asked. |"Not very."',
        "“Run!” Ann Lee shouted. |“Now.”",
        "The town was burnt.[4] |It was never rebuilt. [5] |The walls remain.",
        "You need:\n|- two eggs\n|- some milk\n|- salt",
        "• fast\n|• small",
        "1. Open the lid\n|2. Pour the water in\n|3. Wait",
        "(a) The tenant pays.\n|(b) The owner repairs.",
        "Two steps remain. |1. We test it. |2. We ship it.",
    ],
    "de": [
        "Das gilt z. B. für Tab. 3, vgl. Kap. 2 bei Dr. Roth.",
        "Das Werk erschien 1924. |Es wurde am 5. Mai zum 3. Mal gedruckt.",
        "Wir wohnen in der Waldstr. 5 in Ulm.",
        "Wir haben Äpfel, Birnen usw. |Die Preise stehen dort.",
        "Sie lachte. |»Wohin gehst du?« |Er schwieg. |»Bleib!«, rief sie.",
        "1. Öffnen Sie die Klappe.\n|2. Füllen Sie Wasser ein.",
    ],
}
BY_NETWORK = {
    "en": [
        "Send the report to Maria Delgado",
        "Prime Minister Ingrid Solberg meets Tom Harker in Oslo",
        "At 6 p.m. I left the U.S. Embassy with J. R. Hall.",
        "Amazon Buys Robot Maker",
        "Cells were treated with mitomycin C. |RNA was isolated later.",
        "We thank professor K. Tanaka for help.",
        "it was closed |do you know when it opens",
        "i think we should leave now because it is late",
        "Bake at 200 C. |Serve warm.",
        "Returns\n|Goods can be sent back within a month.",
        "Floods cut off mountain villages\n|Helicopters brought food on Monday.",
        "Dear Ann,\n\n|The parcel came today. |Thank you!",
    ],
    "de": [
        "Termin mit Anna Berger am Freitag",
        "Wir treffen uns an Gleis 7. |Fahrkarten gibt es dort.",
        "Anreise und Parken\n|Gäste nutzen bitte die Tiefgarage am Markt.",
        "Gestern kaufte der alte\nMann auf dem Markt ein Brot.",
    ],
}
PARAGRAPHS = {
    "en": "On Monday the council asked Mayor Helen Park to reopen Mill Road by 3 June. She told "
    "The Daily Post that I was wrong - and that Dr. Ames agreed. Nobody in Leeds believed her.",
    "de": "Am 3. Juni bat der Stadtrat die neue Bürgermeisterin Helene Park um eine schnelle "
    "Antwort. Wir danken Ihnen – schrieb sie – und bitten Sie um etwas Geduld. "
    "Das Schreiben kam am 9. Juli.",
}


def cases(by_lang):
    return [(lang, text) for lang, texts in by_lang.items() for text in texts]


@pytest.fixture(scope="module")
def splitters():
    others = ["stack_encoder", "lemmatizer", "stack_tagger", "stack_parser"]
    return {lang: spacy_stackparse.load(lang, exclude=others) for lang in BY_RULE}


@pytest.fixture(scope="module")
def untrained():
    def make(lang):
        config = {"nlp": {"tokenizer": {"@tokenizers": "stackparse.Tokenizer.v1"}}}
        nlp = spacy.blank(lang, config=config)
        splitter = nlp.add_pipe("stack_splitter")
        doc = Doc(nlp.vocab, ["a"] * 20, sent_starts=[True] + [False] * 19)
        nlp.initialize(lambda: [Example(doc, doc)])
        optimizer = nlp.create_optimizer()
        optimizer.learn_rate = 0.05
        for _ in range(5):
            splitter.update([Example(doc, doc)], sgd=optimizer)
        return nlp

    return {lang: make(lang) for lang in BY_RULE}


def marked(doc):
    return "|".join(sentence.text_with_ws for sentence in doc.sents)


@pytest.mark.parametrize(("lang", "text"), cases(BY_RULE) + cases(BY_NETWORK))
def test_sentences(splitters, lang, text):
    for line_end in ("\n", "\r\n"):
        expected = text.replace("\n", line_end)
        assert marked(splitters[lang](expected.replace("|", ""))) == expected


@pytest.mark.parametrize(("lang", "text"), cases(BY_RULE))
def test_the_rules_serve_a_network_that_has_seen_no_boundary(untrained, lang, text):
    assert marked(untrained[lang](text.replace("|", ""))) == text


@pytest.mark.parametrize("lang", PARAGRAPHS)
def test_a_paragraph_reads_alike_at_any_width(splitters, lang):
    def sentences(text):
        return [sentence.text.split() for sentence in splitters[lang](text).sents]

    expected = sentences(PARAGRAPHS[lang])
    assert len(expected) == 3
    for width in range(24, 100):
        assert sentences(textwrap.fill(PARAGRAPHS[lang], width)) == expected, width


def test_a_text_is_split_alike_alone_and_in_a_batch(splitters):
    texts = [text.replace("|", "") for text in ["", "\n", '"', *BY_RULE["en"], "[", "1", "]"]]
    assert [marked(doc) for doc in splitters["en"].pipe(texts)] == [
        marked(splitters["en"](text)) for text in texts
    ]


def test_given_boundaries_win_over_the_rules(splitters):
    nlp = splitters["en"]
    words = ["Ask", "Dr.", "Lee", ".", "The", "end", "."]
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[True, None, True, None, False, None, None]))
    assert [token.i for token in doc if token.is_sent_start] == [0, 2]
