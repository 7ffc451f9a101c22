import re
from xml.etree import ElementTree

from helpers import conllu
from hypothesis import given
from hypothesis import strategies as st

from spacy_stackparse.corpus.conllu import read
from spacy_stackparse.corpus.drawing import write_html, write_tree
from spacy_stackparse.corpus.drawing.page import picture
from spacy_stackparse.corpus.files import Excerpt
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import Sentence, Word


def sentence(text):
    return next(read(Excerpt("test", 1, conllu(text).encode()), Options()))


def in_characters(sentence):
    return "".join(write_tree([sentence], Options()))


def groups(sentence, kind, **options):
    svg = ElementTree.fromstring(picture(sentence, **options))
    return [group for group in svg if group.get("class").split()[0] == kind]


@st.composite
def trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 12)))))
    heads = {order[0]: 0}
    for count, word in enumerate(order[1:], 1):
        heads[word] = 1 + draw(st.sampled_from(order[:count]))
    return Sentence([Word(f"w{i}", head=heads[i], deprel="dep") for i in range(len(order))])


def test_a_tree_in_characters_is_aligned_for_wide_scripts_and_marks():
    tree = sentence("""
        1 我们 _ PRON _ _ 2 nsubj
        2 like _ VERB _ _ 0 root
        3 the _ DET _ _ 4 det
        4 cafe\u0301 _ NOUN _ _ 2 obj _ HeadConf=0.512
    """)
    assert in_characters(tree).split("\n") == [
        "我们 like the cafe\u0301",
        "╭──► 我们  PRON  nsubj",
        "├─── like  VERB  root",
        "│ ╭► the   DET   det",
        "╰►╰─ cafe\u0301  NOUN  obj    head 0.51",
        "",
        "",
    ]


@given(trees())
def test_the_heads_can_be_read_back_from_the_characters(tree):
    rows = in_characters(tree).split("\n")[1:-2]

    def head_of(word):
        if not (arrow := re.search("[╭├╰][─┼]*►", rows[word])):
            return 0
        rail = "".join(row[arrow.start()] for row in rows)
        joined = range(rail.rindex("╭", 0, word + 1), rail.index("╰", word) + 1)
        [head] = [i for i in joined if re.match("[╭├╰][─┼]* w", rows[i][arrow.start() :])]
        return head + 1

    assert [head_of(i) for i in range(len(rows))] == [word.head for word in tree.words]


@given(trees())
def test_an_arc_runs_from_its_head_to_its_word_and_along_no_other(tree):
    xs = [int(word.get("transform")[10:-1]) for word in groups(tree, "word")]
    lines = []
    for x, word, arc in zip(xs, tree.words, groups(tree, "arc"), strict=True):
        start, y = int(arc[0].get("d")[1:].split()[0]), arc[1].get("y")
        assert abs(start - xs[word.head - 1 if word.head else xs.index(x)]) < 10
        lines.append((y, *sorted((start, x))))
    lines.sort()
    assert all(a[0] != b[0] or a[2] <= b[1] for a, b in zip(lines, lines[1:], strict=False))


def test_doubts_marks_entities_and_details():
    tree = sentence("""
        1 Ann Ann PROPN _ Number=Sing 2 nsubj _ HeadConf=3.1e-07|TagConf=0.9|NE=B-PERSON
        2 ran run VERB _ _ 0 root _ Check=tag|DepConf=high
        3 off
    """)
    assert [arc.get("class") for arc in groups(tree, "arc")] == ["arc doubtful", "arc", "arc"]
    ann, ran, _ = (
        {text.get("class"): text.text for text in word if text.tag.endswith("text")}
        for word in groups(tree, "word", details=True)
    )
    assert list(ann.values()) == ["Ann", "PROPN", "PERSON", "Ann", "Number=Sing"]
    assert ran == {"form": "ran", "tag doubtful": "VERB", "check": "Check=tag", "lemma": "run"}


def test_text_stays_text():
    odd = '<b a="\x1b[2J">&'
    tree = Sentence([Word(odd, odd, odd, odd, odd, 0, odd, misc=f"Check={odd}")])
    assert groups(tree, "word", details=True)[0][2].text == odd.replace("\x1b", "\ufffd")
    page = "".join(write_html([tree], Options()))
    assert "<b " not in page and "\x1b" not in page + in_characters(tree)
