import pytest
import spacy
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_stackparse import InputError
from spacy_stackparse.doc import read_graph

NLP = spacy.blank("xx")
ENHANCER = NLP.add_pipe("stack_enhancer")


def tree(text):
    """Each word is form/UPOS/head/relation, and may end in /features."""
    rows = [[*word.split("/"), ""][:5] for word in text.split()]
    forms, upos, heads, relations, features = map(list, zip(*rows, strict=True))
    heads = [int(head) - 1 if head != "0" else i for i, head in enumerate(heads)]
    return Doc(NLP.vocab, forms, pos=upos, heads=heads, deps=relations, morphs=features)


def changes(text):
    """The arcs that the basic tree lacks."""
    return {
        f"{head.text} {relation} {token.text}"
        for token in ENHANCER(tree(text))
        for head, relation in token._.deps
        if (head, relation) != (token.head, token.dep_)
    }


CASES = {
    "shared subject and object": (
        "Ann/PROPN/2/nsubj buys/VERB/0/ROOT and/CCONJ/4/cc sells/VERB/2/conj hats/NOUN/2/obj",
        "buys conj:and sells, sells nsubj Ann, sells obj hats",
    ),
    "shared subject in another voice": (
        "Ann/PROPN/2/nsubj fell/VERB/0/ROOT but/CCONJ/5/cc was/AUX/5/aux:pass saved/VERB/2/conj",
        "fell conj:but saved, saved nsubj:pass Ann",
    ),
    "own subject": (
        "Ann/PROPN/2/nsubj sang/VERB/0/ROOT Bo/PROPN/4/nsubj wept/VERB/2/conj",
        "",
    ),
    "shared head, and the last conjunction for all": (
        "Ann/PROPN/5/nsubj Bo/PROPN/1/conj or/CCONJ/4/cc Cy/PROPN/1/conj won/VERB/0/ROOT",
        "Ann conj:or Bo, Ann conj:or Cy, won nsubj Bo, won nsubj Cy",
    ),
    "each conjunct's own preposition": (
        "go/VERB/0/ROOT To/ADP/3/case Rome/PROPN/1/obl from/ADP/5/case Bern/PROPN/3/conj",
        "go obl:to Rome, go obl:from Bern",
    ),
    "a fixed marker, and one that no label can hold": (
        "left/VERB/0/ROOT because/ADP/4/case of/ADP/2/fixed rain/NOUN/1/obl "
        "@/ADP/6/case 5/NUM/1/obl",
        "left obl:because_of rain",
    ),
    "a chain of controlled subjects": (
        "Ann/PROPN/2/nsubj hopes/VERB/0/ROOT try/VERB/2/xcomp win/VERB/3/xcomp rest/VERB/4/conj",
        "try nsubj:xsubj Ann, win nsubj:xsubj Ann, rest nsubj:xsubj Ann, try xcomp rest",
    ),
    "object control": (
        "Ann/PROPN/2/nsubj told/VERB/0/ROOT Bo/PROPN/2/iobj to/PART/5/mark go/VERB/2/xcomp",
        "go nsubj:xsubj Bo",
    ),
    "a relative pronoun that controls": (
        "men/NOUN/0/ROOT who/PRON/3/nsubj/PronType=Rel want/VERB/1/acl:relcl go/VERB/3/xcomp",
        "men ref who, want nsubj men, go nsubj:xsubj men",
    ),
    "no pronoun": ("men/NOUN/0/ROOT we/PRON/3/nsubj met/VERB/1/acl:relcl", "met obj men"),
    "a circumstance": ("day/NOUN/0/ROOT we/PRON/3/nsubj met/VERB/1/acl:relcl", "met obl day"),
    "a stranded preposition": (
        "town/NOUN/0/ROOT we/PRON/3/nsubj live/VERB/1/acl:relcl in/ADP/3/obl",
        "live obl:in town",
    ),
    "a clause of the first conjunct alone": (
        "dogs/NOUN/0/ROOT that/PRON/3/nsubj/PronType=Rel bark/VERB/1/acl:relcl cats/NOUN/1/conj",
        "dogs ref that, bark nsubj dogs",
    ),
    "German, without the subtype": (
        "Haus/NOUN/0/ROOT über/ADP/3/case das/PRON/5/obl/PronType=Dem,Rel er/PRON/5/nsubj "
        "spricht/VERB/1/acl",
        "Haus ref das, spricht obl:über Haus",
    ),
    "a postposition": (
        "東京/PROPN/3/obl へ/ADP/1/case 行く/VERB/0/ROOT",
        "行く obl:へ 東京",
    ),
}


@pytest.mark.parametrize("text, expected", CASES.values(), ids=CASES)
def test_enhancements(text, expected):
    assert changes(text) == set(filter(None, expected.split(", ")))


def test_the_root_whitespace_and_empty_docs():
    doc = ENHANCER(Doc(NLP.vocab, ["Go", "\n"], heads=[0, 0], deps=["ROOT", "dep"]))
    assert [token._.deps for token in doc] == [[(doc[0], "ROOT")], []]
    assert read_graph(NLP("")) == []


def test_other_schemes_and_unparsed_docs_are_refused():
    with pytest.raises(InputError, match="dobj.*before='stack_clearnlp'"):
        ENHANCER(tree("eat/VERB/0/ROOT it/PRON/1/dobj"))
    with pytest.raises(InputError, match="a parser must run before it"):
        NLP("No trees here")


WORDS = st.tuples(
    st.sampled_from(["NOUN", "VERB", "PRON", "ADP", "ADV"]),
    st.sampled_from("nsubj obj obl conj xcomp ccomp acl:relcl advcl:relcl case cc cop".split()),
    st.sampled_from(["", "PronType=Rel"]),
)


@given(st.lists(WORDS, min_size=2, max_size=25), st.randoms(use_true_random=False))
def test_every_word_can_be_reached_from_the_root(words, rng):
    order = rng.sample(range(1, len(words) + 1), len(words))
    heads = {word: rng.choice(order[:i] or [0]) for i, word in enumerate(order)}
    cells = [f"w/{u}/{heads[i]}/{r}/{f}" for i, (u, r, f) in enumerate(words, 1)]
    graph = read_graph(ENHANCER(tree(" ".join(cells))))
    reached = {order[0] - 1}
    for _ in graph:
        reached |= {i for i, arcs in enumerate(graph) if any(h in reached for h, _ in arcs)}
    assert len(reached) == len(graph)
    assert all(list(arcs) == sorted(set(arcs)) for arcs in graph)


def test_agreement_with_a_treebanks_graphs():
    path = ROOT / "assets/en_ewt-ud-dev.conllu"
    if not path.exists():
        pytest.skip("needs EWT in assets/")
    gold, found = set(), set()
    for number, block in enumerate(path.read_text("utf-8").split("\n\n")[:600]):
        rows = [r for line in block.split("\n") if (r := line.split("\t"))[0].isdigit()]
        doc = tree(" ".join(f"w/{r[3]}/{r[6]}/{r[7]}/{r[5]}" for r in rows))
        for token, row in zip(doc, rows, strict=True):
            token.lemma_ = row[2]
            gold |= {(number, token.i, arc) for arc in row[8].split("|")}
        for i, arcs in enumerate(read_graph(ENHANCER(doc))):
            found |= {(number, i, "0:root" if h == i else f"{h + 1}:{r}") for h, r in arcs}
    assert 2 * len(gold & found) / (len(gold) + len(found)) > 0.97
