import json
import warnings

import numpy as np
import pytest
import spacy
from spacy.attrs import IDX, MORPH, POS, TAG
from spacy.tokens import Doc, DocBin, Token

import spacy_stackparse
from spacy_stackparse.corpus.docs import mark_multiwords
from spacy_stackparse.doc import (
    CONFIDENCE,
    TAGS,
    extensions,
    get_columns,
    read_tags,
    set_columns,
    set_graph,
)

VOCAB = spacy.blank("xx").vocab
COLUMNS = {
    "upos": ["DET", "NOUN", "VERB", "PRON", "VERB"],
    "xpos": ["DT", "NNS", "VBP", "PRP", "VBP"],
    "feats": ["_", "Number=Plur", "_", "_", "_"],
    "web": ["D", "N", "V", "O", "V"],
}


def annotated(words="The dogs bark We run", tag_head="xpos"):
    spacy_stackparse.register_extensions()
    doc = Doc(
        VOCAB, words.split(), tags=COLUMNS[tag_head], pos=COLUMNS["upos"], morphs=COLUMNS["feats"],
        heads=[1, 2, 2, 4, 4], deps=["det", "nsubj", "ROOT", "nsubj", "ROOT"],
    )  # fmt: skip
    set_columns(doc, TAGS, COLUMNS, fills={TAG: tag_head, POS: "upos", MORPH: "feats"})
    set_columns(doc, CONFIDENCE, {"head": np.array([0.25, 0.5, 0.75, np.nan, 1], dtype="f")})
    set_graph(doc, [[(t.head.i, t.dep_)] for t in doc])
    return doc


def values(tokens):
    return [
        (t._.tags, t._.head_confidence, [(head.i - t.i, relation) for head, relation in t._.deps])
        for t in tokens
    ]


def saved(doc):
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.blank("xx").vocab))


@pytest.mark.parametrize("travel", [lambda doc: doc, saved, Doc.copy])
@pytest.mark.parametrize("tag_head", ["xpos", "web"])
def test_corrections_win(travel, tag_head):
    doc = annotated(tag_head=tag_head)
    doc[1].tag_, doc[1].pos_, doc[2].tag_ = "NEW", "PROPN", ""
    doc[1].set_morph("Number=Sing")
    doc = travel(doc)
    expected = {name: tags[1] for name, tags in COLUMNS.items()}
    expected |= {tag_head: "NEW", "upos": "PROPN", "feats": "Number=Sing"}
    assert doc[1]._.tags == expected and tag_head not in doc[2]._.tags
    assert {name: read_tags(doc, name)[1] for name in COLUMNS} == expected
    assert {name: tags[1] for name, tags in get_columns(doc, TAGS).items()} == expected


def test_a_column_written_later_wins_over_the_attribute():
    doc = annotated()
    set_columns(doc, TAGS, {"xpos": ["A", "", "C", "D", "E"]})
    doc[0].pos_ = "X"
    assert read_tags(doc, "xpos") == ["A", "", "C", "D", "E"] and read_tags(doc, "upos")[0] == "X"


def test_a_second_tagger_leaves_the_first_ones_tagset_alone():
    doc = annotated(tag_head="web")
    for token in doc:
        token.tag_ = "Z"
    set_columns(doc, TAGS, {"other": ["Z"] * 5}, fills={TAG: "other"})
    assert read_tags(doc, "web") == COLUMNS["web"]


def test_upos_that_spacy_cant_hold_is_kept_until_corrected():
    doc = Doc(VOCAB, ["a", "b"])
    set_columns(doc, TAGS, {"upos": ["Nn", "Vv"]})
    doc[1].pos_ = "VERB"
    assert read_tags(doc, "upos") == ["Nn", "VERB"]


@pytest.mark.parametrize("tag_head", ["xpos", "web"])
def test_docs_of_format_1_are_read_with_their_corrections(tag_head):
    doc = annotated(tag_head=tag_head)
    table = {"offsets": doc.to_array(IDX), "text_length": len(doc.text)}
    doc.user_data = {
        "stackparse.tags": table | {"columns": COLUMNS},
        "stackparse.confidence": table | {"columns": {"head": np.full(5, 0.5, dtype="f")}},
        "stackparse.multiwords": {"text_length": len(doc.text), "spans": [(14, 20, 14, "Wrun")]},
    }
    doc[0].tag_ = "NEW"
    doc = saved(doc)
    assert doc[0]._.tags == {name: tags[0] for name, tags in COLUMNS.items()} | {tag_head: "NEW"}
    assert doc[4]._.head_confidence == 0.5 and doc._.original_text == "The dogs bark Wrun "


def test_a_merged_token_takes_after_its_root():
    doc, before = annotated(), values(annotated())
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
        retokenizer.merge(doc[3:], attrs={"TAG": "NEW"})
    for merged in (saved(doc), doc):
        assert values(merged[:2]) == [(before[1][0], 0.25, [(1, "nsubj")]), before[2]]
        assert merged[2]._.tags["xpos"] == "NEW" and "web" not in merged[2]._.tags
        assert merged[2]._.deps == [(merged[2], "ROOT")]


def test_split_tokens_shift_nothing():
    doc = annotated()
    with doc.retokenize() as retokenizer:
        heads = [doc[2], (doc[1], 0)]
        VOCAB.strings.add("goeswith")
        retokenizer.split(doc[1], ["dog", "s"], heads, attrs={"DEP": ["nsubj", "goeswith"]})
    assert values(doc[3:]) == values(annotated()[2:])
    assert [t._.deps for t in doc[1:3]] == [[(doc[3], "nsubj")], [(doc[1], "goeswith")]]


def test_spans_as_docs_and_joined_docs_keep_the_values():
    first, second = annotated(), annotated("Those cats purr You walk")
    with warnings.catch_warnings(action="error"):
        sentences = [s.as_doc(copy_user_data=True) for doc in (first, second) for s in doc.sents]
        mixed = Doc.from_docs([sentences[0], sentences[3], sentences[1]])
        joined = Doc.from_docs([first, Doc(VOCAB, ["plain"]), second])
    assert values(mixed) == values([*first[:3], *second[3:], *first[3:]])
    assert values(saved(sentences[1])) == values(sentences[1]) == values(first[3:])
    assert values(joined) == [*values(first), ({}, None, []), *values(second)]
    assert values(first[:2].as_doc(copy_user_data=True))[1][2] == []


def test_joined_and_cut_docs_know_their_original_text():
    doc = annotated()
    mark_multiwords(doc, [(3, "Wrun", [token.text for token in doc[3:5]])])
    joined = Doc.from_docs([doc, doc])
    assert joined._.original_text == "The dogs bark Wrun " * 2
    assert joined[9]._.original_span == (33, 37)
    assert doc[2:].as_doc(copy_user_data=True)._.original_text == "bark Wrun "
    assert doc[:4].as_doc(copy_user_data=True)._.original_text == "The dogs bark We "


def test_nan_reads_as_none():
    assert [t._.head_confidence for t in annotated()] == [0.25, 0.5, 0.75, None, 1]


def test_json_has_spacys_format():
    doc = annotated()
    data = json.loads(json.dumps(spacy_stackparse.to_json(doc)))
    assert data["underscore_token"]["deps"][1] == {"start": 4, "value": [[2, "nsubj"]]}
    assert "tag_confidence" not in data["underscore_token"]
    back = Doc(VOCAB).from_json(data)
    assert [(t._.tags, t._.head_confidence) for t in back] == [v[:2] for v in values(doc)]
    assert list(spacy_stackparse.to_json(doc, ["tags"])["underscore_token"]) == ["tags"]
    with pytest.raises(ValueError, match="E106"):
        spacy_stackparse.to_json(doc, ["unheard_of"])


def test_another_packages_attribute_is_kept_with_a_warning(monkeypatch):
    monkeypatch.setattr(extensions, "_reported", set())
    Token.set_extension("tags", default="theirs", force=True)
    try:
        with pytest.warns(UserWarning, match=r"Token\._\.tags") as caught:
            doc = annotated()
            spacy_stackparse.register_extensions()
        assert len(caught) == 1 and doc[0]._.tags == "theirs"
        assert spacy_stackparse.to_json(doc)["underscore_token"]["tags"][0]["value"]["web"] == "D"
    finally:
        Token.remove_extension("tags")
        spacy_stackparse.register_extensions()


def test_an_assigned_value_is_not_hidden():
    doc = annotated()
    doc[0]._.tags = ["mine"]
    assert doc[0]._.tags == ["mine"] and doc[1]._.tags["web"] == "N"
