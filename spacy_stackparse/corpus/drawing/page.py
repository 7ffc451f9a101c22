"""A sentence as a picture, with its doubts, and a page of such pictures that needs no network."""

from collections.abc import Iterable, Iterator
from html import escape

from ..options import Options
from ..sentence import BLANK, ENTS, Sentence, Word
from .labels import confidences, described_confidences, main_tag, pinned, printable
from .svg import STYLE, Column, direction_of, draw

_DOUBTFUL = 0.7
_DECISIONS = {"head": "head", "deprel": "dep", "upos": "tag", "xpos": "tag"}
_OPENING = f"""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Trees</title>
<style>
body {{ font: 15px/1.4 system-ui, sans-serif; color: #1c2330; background: white; margin: 1.5em; }}
figure {{ margin: 0; padding: 1em 0; border-top: 1px solid #e3e6ec; overflow-wrap: anywhere; }}
figure div {{ overflow-x: auto; margin-top: .5em; }}
{STYLE}</style>
</head>
<body>
<p>Point at a word for its lemma and features. Doubtful arcs and tags are orange.</p>
"""


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    yield _OPENING
    for sentence in sentences:
        text = printable(sentence.text())
        lang = f' lang="{escape(code)}"' if (code := sentence.comment("language")) else ""
        yield f'<figure dir="{direction_of(text)}"{lang}><figcaption>{escape(text)}</figcaption>'
        yield f"<div>{picture(sentence)}</div></figure>\n"
    yield "</body>\n</html>\n"


def picture(sentence: Sentence, details: bool = False) -> str:
    """With `details`, lemmas and features stand under the words."""
    columns = [_column(word, details) for word in sentence.words]
    return draw(columns, direction_of(sentence.text()), "Dependency tree")


def _column(word: Word, details: bool) -> Column:
    misc = word.misc_values()
    check = misc.get("Check", "")
    doubts = {name for name, value in confidences(word).items() if value < _DOUBTFUL}
    pins = {_DECISIONS.get(column) for column in pinned(word)}
    if word.head == 0 and "head" in pins:
        pins.add("dep")
    doubts = {*doubts, *check.split(",")} - pins

    def style(*decisions: str) -> str:
        return "doubtful" if doubts & {*decisions} else "pinned" * bool(pins & {*decisions})

    entity = word.get(ENTS).partition("-")[2]
    notes = [(entity, "entity"), (check and f"Check={check}", "check")]
    if details:
        notes += [(word.lemma, "lemma"), *((item, "feature") for item in word.feats.split("|"))]
    cells = (word.form, word.lemma, word.xpos, word.feats, described_confidences(word))
    return Column(
        word.form,
        main_tag(word),
        word.deprel,
        None if word.head is None else word.head - 1,
        [note for note in notes if note[0] not in ("", BLANK)],
        arc_class=style("head", "dep"),
        tag_class=style("tag"),
        box_class="box checked" if check else "box",
        tooltip=" · ".join(cell for cell in cells if cell not in ("", BLANK)),
    )
