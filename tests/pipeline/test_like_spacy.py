import pickle

import pytest
import spacy
from helpers import stackparse
from spacy import displacy
from spacy.language import Language
from spacy.matcher import DependencyMatcher, Matcher
from spacy.tokens import Doc, DocBin

import spacy_stackparse
from spacy_stackparse import InputError
from spacy_stackparse.errors import InputWarning

TEXT = "Anna Smith flew to Paris on Monday. She is a doctor."
LABELS = "compound nsubj ROOT prep pobj prep pobj punct nsubj ROOT det attr punct".split()
ANNOTATION = {
    "tagger": ["TAG", "POS"],
    "lemmatizer": ["LEMMA"],
    "parser": ["DEP", "HEAD"],
    "ner": ["ENT_IOB", "ENT_TYPE"],
}


def load(**options):
    return spacy_stackparse.load("en-spacy", **options)


@pytest.fixture(scope="module")
def shared():
    return load()


@pytest.fixture
def nlp(shared):
    """A test may add components."""
    names = shared.component_names
    yield shared
    for name in set(shared.component_names).difference(names):
        shared.remove_pipe(name)


def analysis(doc):
    tokens = [(t.text, t.tag_, t.pos_, t.lemma_, t.dep_, t.head.i, t.ent_type_) for t in doc]
    return tokens, texts(doc.sents), texts(doc.noun_chunks)


def texts(spans):
    return [span.text for span in spans]


def test_tokens_are_spacys(nlp):
    text = "COVID-19 isn’t gonna stop e-mail, U.S. #tags or a well-known :) 5km\n\n run.Next\u200b"
    assert texts(nlp(text)) == texts(spacy.blank("en")(text))
    assert nlp.tokenizer.to_bytes(exclude=["vocab"]) == (
        spacy.blank("en").tokenizer.to_bytes(exclude=["vocab"])
    )


def test_trees_labels_and_chunks_are_spacys_and_en_keeps_its_own(nlp, english):
    doc = nlp(TEXT)
    assert [token.dep_ for token in doc] == LABELS
    assert texts(doc.noun_chunks) == ["Anna Smith", "Paris", "Monday", "She", "a doctor"]
    assert {*LABELS, "dobj"} < set(nlp.pipe_labels["parser"]) and "obj" not in nlp.meta["labels"][
        "parser"
    ]
    assert english(TEXT)[4].dep_ == "obl" and "obj" in english.pipe_labels["stack_parser"]


def test_the_parser_rewrites_as_stack_clearnlp_does(nlp, english):
    words = "The cat , which is black , was seen by Kim and Lee in May .".split()
    own, other = (p(Doc(p.vocab, words)) for p in (nlp, english))
    spacy.blank("en").add_pipe("stack_clearnlp")(other)
    assert own.to_array(["HEAD", "DEP"]).tolist() == other.to_array(["HEAD", "DEP"]).tolist()
    assert [t._.head_confidence for t in own] == [t._.head_confidence for t in other]


def test_a_text_is_the_same_alone_and_in_a_batch(nlp):
    batch = ["It is in", "- house", "", " \n", "I said no", "longer", " She is\nin  Rome.\n\nGo!\n"]
    assert list(map(analysis, nlp.pipe(batch))) == [analysis(nlp(text)) for text in batch]


def test_spacys_tags_and_lemmas(nlp):
    doc = nlp(
        "When the United Nations paid an extra 5%, some of us dreamed of leaving; 2,000 left."
    )
    tags = {token.text: (token.tag_, token.pos_) for token in doc}
    assert [tags[word][1] for word in ("When", "United", "%", "some", "of", "the")] == [
        "SCONJ", "PROPN", "NOUN", "PRON", "ADP", "DET",
    ]  # fmt: skip
    assert (tags[";"][0], tags[","][0]) == (":", ",")
    lemmas = {token.text: token.lemma_ for token in doc}
    assert [lemmas[w] for w in ("Nations", "an", "2,000", "paid")] == [
        "Nations",
        "an",
        "2,000",
        "pay",
    ]


@pytest.mark.parametrize("name", ["senter", "tok2vec", "tagger", "lemmatizer", "parser"])
def test_disabling_a_component_takes_away_its_annotation_and_no_other(nlp, name):
    whole = nlp(TEXT)
    for doc in nlp(TEXT, disable=[name]), *nlp.pipe([TEXT], disable=[name]):
        for component in nlp.pipe_names[2:]:
            attributes = ANNOTATION[component]
            expected = whole.to_array(attributes) * (component != name)
            assert doc.to_array(attributes).tolist() == expected.tolist()
        assert texts(doc.sents) == texts(whole.sents)
        assert bool(doc.tensor.size) == (name != "tok2vec")


def test_a_component_works_alone(nlp):
    whole = nlp(TEXT)
    for name in set(nlp.pipe_names) & set(ANNOTATION):
        with nlp.select_pipes(enable=name):
            doc = nlp(TEXT)
        assert doc.to_array(ANNOTATION[name]).tolist() == whole.to_array(ANNOTATION[name]).tolist()
        assert doc.has_annotation("SENT_START") == (name == "parser")
        assert doc.has_annotation("TAG") == (name == "tagger")


def test_lemmas_are_the_same_without_the_tagger(nlp):
    text = "On Jan. 5 we cultured 10,000 cells in the United States."
    lemmas = [token.lemma_ for token in nlp(text)]
    assert [token.lemma_ for token in nlp(text, disable=["tagger"])] == lemmas


def test_the_attribute_ruler_can_be_disabled_whether_or_not_there_is_one(nlp):
    names = nlp.pipe_names
    nlp.disable_pipe("attribute_ruler")
    with nlp.select_pipes(disable=["tagger", "attribute_ruler"]):
        assert set(names) - set(nlp.pipe_names) == {"tagger"}
    with pytest.raises(ValueError, match="E001"):
        nlp.select_pipes(disable="atribute_ruler")
    nlp.add_pipe("attribute_ruler")
    with nlp.select_pipes(disable="attribute_ruler"):
        assert nlp.pipe_names == names
    assert nlp.pipe_names == [*names, "attribute_ruler"]


def test_a_component_of_spacys_can_take_the_place_of_ours(tmp_path):
    other = spacy.blank("en")
    other.add_pipe("ner").add_label("TEA")
    other.initialize()
    nlp = load(exclude=["ner"])
    nlp.add_pipe("ner", source=other)
    nlp.to_disk(tmp_path)
    saved = spacy.load(tmp_path)
    assert saved.pipe_labels["ner"] == ["TEA"] and analysis(saved(TEXT)) == analysis(nlp(TEXT))


def test_excluding_what_is_needed_only_disables_it(tmp_path):
    nlp = load(exclude=["senter", "attribute_ruler", "lemmatizer", "ner"], disable="tagger")
    assert nlp.pipe_names == ["tok2vec", "parser"] and nlp.disabled == ["senter", "tagger"]
    nlp.to_disk(tmp_path)
    assert [token.dep_ for token in spacy.load(tmp_path)(TEXT)] == LABELS
    with pytest.warns(InputWarning, match="'senter' is excluded.*Disable it"):
        spacy.load(tmp_path, exclude=["senter"])


def test_only_sentences_and_settings():
    nlp = load(enable=["senter"], config={"components": {"parser": {"confidence": False}}})
    assert nlp.pipe_names == ["senter"] and len(texts(nlp(TEXT).sents)) == 2
    assert not nlp.get_pipe("parser").confidence


def test_en_understands_spacys_names():
    nlp = spacy_stackparse.load("en", disable=["parser"], exclude=["ner", "attribute_ruler"])
    assert nlp.pipe_names == ["stack_splitter", "stack_encoder", "stack_tagger", "lemmatizer"]
    with pytest.raises(InputError, match="no folder of its own"):
        spacy_stackparse.model_path("en-spacy")


@Language.component("split_after_semicolons")
def split_after_semicolons(doc):
    for token in doc[1:]:
        token.is_sent_start = token.nbor(-1).text == ";"
    return doc


def test_boundaries_that_are_set_before_the_parser_win(nlp):
    text, parts = "I came. I saw; I left.", ["I came. I saw;", "I left."]
    nlp.add_pipe("sentencizer", config={"punct_chars": [";"]})
    assert texts(nlp(text).sents)[0] == "I came."
    with nlp.select_pipes(disable="parser"):
        assert texts(nlp(text).sents) == parts
    for name, config in ("sentencizer", {"punct_chars": [";"]}), ("split_after_semicolons", {}):
        nlp.add_pipe(name, "early", before="parser", config=config)
        doc = nlp(text)
        assert texts(doc.sents) == parts and [t.dep_ for t in doc].count("ROOT") == 2
        nlp.remove_pipe("early")


def test_matchers_and_merged_chunks(nlp):
    matcher, arcs = Matcher(nlp.vocab), DependencyMatcher(nlp.vocab)
    matcher.add("ILLNESS", [[{"LEMMA": "have"}, {"TEXT": "COVID-19"}]])
    child = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "object", "RIGHT_ATTRS": {"DEP": "dobj"}}
    arcs.add("OBJECT", [[{"RIGHT_ID": "verb", "RIGHT_ATTRS": {"POS": "VERB"}}, child]])
    nlp.add_pipe("merge_noun_chunks")
    doc = nlp("The old man had COVID-19.")
    assert texts(doc) == ["The old man", "had", "COVID-19", "."]
    assert texts(matcher(doc, as_spans=True)) == ["had COVID-19"] and arcs(doc)[0][1] == [1, 2]
    assert "dobj" in displacy.render(doc)


def test_saved_pickled_and_in_workers(nlp, tmp_path):
    batch = [TEXT, "Cats and dogs.", "How did both the United States and 5% of us vote?"]
    expected = list(map(analysis, nlp.pipe(batch)))
    nlp.to_disk(tmp_path)
    saved = spacy.load(tmp_path)
    assert saved.pipe_labels == nlp.pipe_labels
    for docs in (
        saved.pipe(batch, n_process=2, batch_size=1),
        pickle.loads(pickle.dumps(nlp)).pipe(batch),
        DocBin(docs=nlp.pipe(batch)).get_docs(spacy.blank("en").vocab),
    ):
        assert list(map(analysis, docs)) == expected


def test_commands_take_the_name_and_keep_arcs_in_spacys_scheme(file, tmp_path):
    def parsed(*arguments):
        stackparse("parse", *arguments, "-m", "en-spacy", "-o", tmp_path / "out.conllu")
        lines = (tmp_path / "out.conllu").read_text().splitlines()
        return [" ".join(line.split("\t")[6:8]) for line in lines if line[:1].isdigit()]

    assert parsed(file("a.txt", "Eat it with jam")) == ["0 root", "1 dobj", "1 prep", "3 pobj"]
    heads = {"Eat": "_", "it": "_", "with": "2", "jam": "_"}
    rows = [f"{i}\t{w}\t_\t_\t_\t_\t{heads[w]}\t_\t_\t_\n" for i, w in enumerate(heads, 1)]
    given = file("a.conllu", "".join(rows) + "\n")
    assert parsed(given, "--keep-annotations") == ["0 root", "1 dobj", "2 prep", "3 pobj"]


def test_entities(nlp):
    assert nlp.pipe_names == ["senter", "tok2vec", "tagger", "lemmatizer", "parser", "ner"]
    entities = [("Anna Smith", "PERSON"), ("Paris", "GPE"), ("Monday", "DATE")]
    alone = load(exclude=["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "senter"])
    for pipeline in nlp, alone:
        assert [(entity.text, entity.label_) for entity in pipeline(TEXT).ents] == entities
    assert alone.pipe_names == ["ner"] and not nlp(TEXT, disable=["ner"]).ents


def test_entities_from_a_ruler_and_merged(nlp):
    nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "HUB", "pattern": "Paris"}])
    nlp.add_pipe("merge_entities")
    found = [(token.text, token.ent_type_, token.dep_) for token in nlp(TEXT) if token.ent_type]
    assert found == [
        ("Anna Smith", "PERSON", "nsubj"), ("Paris", "HUB", "pobj"), ("Monday", "DATE", "pobj"),
    ]  # fmt: skip
