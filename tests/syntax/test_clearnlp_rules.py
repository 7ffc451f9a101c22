import random

import pytest

from spacy_stackparse.errors import InputError
from spacy_stackparse.syntax.clearnlp import conversion as clearnlp
from spacy_stackparse.syntax.clearnlp import labels, lexicon
from spacy_stackparse.syntax.clearnlp.tree import Node, link

UPOS = {
    "NN": "NOUN", "NNS": "NOUN", "NNP": "PROPN", "PRP": "PRON", "PRP$": "PRON", "WP": "PRON",
    "WDT": "PRON", "EX": "PRON", "DT": "DET", "JJ": "ADJ", "JJR": "ADJ", "JJS": "ADJ", "RB": "ADV",
    "WRB": "ADV", "IN": "ADP", "TO": "PART", "POS": "PART", "CC": "CCONJ", "CD": "NUM", "$": "SYM",
    "VB": "VERB", "VBD": "VERB", "VBG": "VERB", "VBN": "VERB", "VBZ": "VERB", ".": "PUNCT",
}  # fmt: skip
LABELS = set(labels.LABELS)

# word/tag/head/relation in UD, and head/label in ClearNLP. A head is named by its word.
CASES = {
    "object and preposition": (
        "Ann/NNP/put/nsubj put/VBD//root it/PRP/put/obj on/IN/mats/case mats/NNS/put/obl",
        "put/nsubj /ROOT put/dobj put/prep on/pobj",
    ),
    "nominal predicate": (
        "She/PRP/vet/nsubj is/VBZ/vet/cop not/RB/vet/advmod a/DT/vet/det vet/NN//root "
        "././vet/punct",
        "is/nsubj /ROOT is/neg vet/det is/attr is/punct",
    ),
    "an adjective keeps its own dependents": (
        "He/PRP/fond/nsubj is/VBZ/fond/cop very/RB/fond/advmod fond/JJ//root of/IN/tea/case "
        "tea/NN/fond/obl",
        "is/nsubj /ROOT fond/advmod is/acomp fond/prep of/pobj",
    ),
    "prepositional predicate": (
        "It/PRP/Rome/nsubj is/VBZ/Rome/cop in/IN/Rome/case Rome/NNP//root",
        "is/nsubj /ROOT is/prep in/pobj",
    ),
    "clause as predicate": (
        "Plans/NNS/go/nsubj:outer are/VBZ/go/cop to/TO/go/mark go/VB//root",
        "are/nsubj /ROOT go/aux are/xcomp",
    ),
    "passive": (
        "It/PRP/seen/nsubj:pass was/VBD/seen/aux:pass seen/VBN//root by/IN/Kim/case "
        "Kim/NNP/seen/obl:agent",
        "seen/nsubjpass seen/auxpass /ROOT seen/agent by/pobj",
    ),
    "a name ends at a conjunct": (
        "E./NNP//root coli/NNP/E./flat and/CC/S./cc S./NNP/E./conj aureus/NN/E./flat",
        "coli/compound /ROOT coli/cc aureus/compound coli/conj",
    ),
    "dative": ("Give/VB//root me/PRP/Give/iobj tea/NN/Give/obj", "/ROOT Give/dative Give/dobj"),
    "a lone indirect object": ("Tell/VB//root me/PRP/Tell/iobj", "/ROOT Tell/dobj"),
    "existential": (
        "There/EX/is/expl is/VBZ//root tea/NN/is/nsubj",
        "is/expl /ROOT is/attr",
    ),
    "extraposed subject": (
        "It/PRP/hard/expl is/VBZ/hard/cop hard/JJ//root to/TO/say/mark say/VB/hard/csubj",
        "is/nsubj /ROOT is/acomp say/aux is/xcomp",
    ),
    "gerund": (
        "Rest/VB//root after/IN/eating/mark eating/VBG/Rest/advcl",
        "/ROOT Rest/prep after/pcomp",
    ),
    "conjunction": (
        "Rest/VB//root after/IN/ate/mark we/PRP/ate/nsubj ate/VBD/Rest/advcl",
        "/ROOT ate/mark ate/nsubj Rest/advcl",
    ),
    "conjuncts": (
        "tea/NN//root ,/./milk/punct milk/NN/tea/conj and/CC/jam/cc jam/NN/tea/conj",
        "/ROOT tea/punct tea/conj milk/cc milk/conj",
    ),
    "conjoined prepositions": (
        "Go/VB//root to/IN/Rome/case Rome/NNP/Go/obl or/CC/Bern/cc via/IN/Bern/case "
        "Bern/NNP/Rome/conj",
        "/ROOT Go/prep to/pobj to/cc to/conj via/pobj",
    ),
    "shared object": (
        "Read/VB//root and/CC/sign/cc sign/VB/Read/conj it/PRP/Read/obj",
        "/ROOT Read/cc Read/conj sign/dobj",
    ),
    "name": (
        "Dr/NNP/Ann/nmod:desc Ann/NNP/cat/nmod:poss Lee/NNP/Ann/flat 's/POS/Ann/case cat/NN//root",
        "Lee/compound Lee/compound cat/poss Lee/case /ROOT",
    ),
    "hyphen": (
        "oil/NN/rich/compound -/./oil/punct rich/JJ/land/amod land/NN//root",
        "rich/npadvmod rich/punct land/amod /ROOT",
    ),
    "date": (
        "on/IN/7/case May/NNP/7/nmod:unmarked 7/CD//root ,/./2020/punct 2020/CD/7/nmod:unmarked",
        "/ROOT on/pobj May/nummod May/punct May/nummod",
    ),
    "money": (
        "Pay/VB//root $/$/Pay/obj 5/CD/million/compound million/CD/$/nummod",
        "/ROOT million/quantmod million/compound Pay/dobj",
    ),
    "small clause": (
        "Let/VB//root him/PRP/Let/obj go/VB/Let/xcomp",
        "/ROOT go/nsubj Let/ccomp",
    ),
    "object control": (
        "Ask/VB//root him/PRP/Ask/iobj to/TO/go/mark go/VB/Ask/xcomp",
        "/ROOT Ask/dobj go/aux Ask/xcomp",
    ),
    "object predicate": (
        "Keep/VB//root it/PRP/Keep/obj warm/JJ/Keep/xcomp",
        "/ROOT Keep/dobj Keep/oprd",
    ),
    "free relative": (
        "See/VB//root what/WP/See/obj we/PRP/did/nsubj did/VBD/what/acl:relcl",
        "/ROOT did/dobj did/nsubj See/ccomp",
    ),
    "stranded preposition": (
        "What/WP/sit/obl did/VBD/sit/aux he/PRP/sit/nsubj sit/VB//root on/IN/What/case",
        "on/pobj sit/aux sit/nsubj /ROOT sit/prep",
    ),
    "because of": (
        "Stop/VB//root because/IN/ice/case of/IN/because/fixed ice/NN/Stop/obl",
        "/ROOT Stop/prep because/pcomp because/pobj",
    ),
    "such as": (
        "pets/NNS//root such/JJ/cats/case as/IN/such/fixed cats/NNS/pets/nmod",
        "/ROOT as/amod pets/prep as/pobj",
    ),
    "in order to": (
        "Run/VB//root in/IN/win/mark order/NN/in/fixed to/TO/win/mark win/VB/Run/advcl",
        "/ROOT Run/prep in/pobj win/aux order/acl",
    ),
    "more than": (
        "more/JJR/5/advmod than/IN/more/fixed 5/CD/cats/nummod cats/NNS//root",
        "5/amod 5/quantmod cats/nummod /ROOT",
    ),
    "clauses side by side": (
        "I/PRP/came/nsubj came/VBD//root ;/./left/punct he/PRP/left/nsubj left/VBD/came/parataxis",
        "came/nsubj left/ccomp left/punct left/nsubj /ROOT",
    ),
    "brackets": (
        "Ann/NNP/won/nsubj (/./9/punct 9/CD/Ann/appos )/./9/punct won/VBD//root",
        "won/nsubj Ann/punct Ann/appos Ann/punct /ROOT",
    ),
    "relations of earlier releases and unknown subtypes": (
        "Eat/VB//root it/PRP/Eat/dobj today/NN/Eat/obl:tmod fast/RB/Eat/advmod:manner",
        "/ROOT Eat/dobj Eat/npadvmod Eat/advmod",
    ),
}


def rewritten(texts, tags, heads, relations):
    words = [
        Node(i, text, UPOS[tag], tag, clearnlp.known_relation(relation))
        for i, (text, tag, relation) in enumerate(zip(texts, tags, relations, strict=True))
    ]
    link(words, heads)
    clearnlp.rewrite(words)
    return words


@pytest.mark.parametrize("case", CASES)
def test_construction(case):
    analysis, expected = CASES[case]
    texts, tags, heads, relations = zip(
        *(cell.split("/") for cell in analysis.split()), strict=True
    )
    positions = [texts.index(head) if head else i for i, head in enumerate(heads)]
    words = rewritten(texts, tags, positions, relations)
    assert " ".join(f"{word.head.text}/{word.label}" for word in words) == expected


def random_tree(rng):
    vocabulary = """what is there it to of because in order such as at least more than let - ( ) ,
        May million give call which Ann after with""".split()
    vocabulary += rng.sample(sorted(lexicon.PREPOSITIONS), 1)
    relations = rng.sample(sorted({*labels._RULES, *labels._RENAMED, *labels._KEPT}), 3)
    relations += rng.sample(sorted(set().union(*(rule[1] for rule in clearnlp._RULES))), 4)
    size = rng.randint(1, 9)
    order, heads = rng.sample(range(size), size), list(range(size))
    for count, word in enumerate(order[1:], 1):
        heads[word] = rng.choice(order[:count])
    return (
        rng.choices(vocabulary, k=size),
        rng.choices(rng.sample(sorted(UPOS), 4), k=size),
        heads,
        rng.choices(relations, k=size),
    )


def test_any_tree_stays_a_tree():
    rng = random.Random(0)
    for _ in range(5000):
        words = rewritten(*random_tree(rng))
        reached = [word for word in words if word.is_root]
        assert [word.label for word in reached] == ["ROOT"]
        for word in reached:
            assert all(child.head is word and child.label != "ROOT" for child in word.children)
            reached += word.children
        assert len(reached) == len(words)
        assert {word.label for word in words} <= LABELS
        assert sorted(word.origin for word in words) == list(range(len(words)))


def test_a_cycle_is_refused():
    with pytest.raises(InputError, match="cycle"):
        rewritten(["a", "b"], ["NN", "NN"], [1, 0], ["conj", "conj"])
