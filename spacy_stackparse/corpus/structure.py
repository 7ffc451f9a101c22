"""XML structure lines: what they mean for sentences, and how text is spelled between them."""

import html
import re
from collections.abc import Sequence

SENTENCES = {"s", "sentence"}
DOCUMENTS = {"text", "doc", "document", "article", "file"}
PARAGRAPHS = {"p", "paragraph", "posting", "post", "head", "title", "div", "u", "sp", "item"}
HTML_BLOCKS = set(
    "address article aside blockquote body button caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html legend li main menu "
    "nav ol option p pre section summary table td textarea th title tr ul".split()
)
STYLES = set("b bdi big em emph font hi i mark small strong sub sup tt wbr".split())
# Like styles, an editor's marks can stand in the middle of a word.
_EDITS = set("add anchor c corr damage del ex expan g ins reg ruby subst supplied unclear".split())
_IN_WORD = STYLES | _EDITS | {"s", "u", "seg"}
# What a TEI editor replaced, all kinds of reading, and the elements that offer a choice of them.
REPLACED = {"sic", "orig", "abbr", "am"}
READINGS = REPLACED | {"corr", "reg", "expan", "ex", "seg", "unclear", "lem", "rdg"}
CHOICES = {"choice": READINGS, "app": {"lem", "rdg"}}
_VARIANTS = READINGS.union(CHOICES)
# In XML, any element that is in neither of these two sets is judged by where it stands.
BLOCKS = (DOCUMENTS | PARAGRAPHS | SENTENCES | HTML_BLOCKS) - {"u", "address", "form"} | set(
    "ab abstract cell headline list note para row".split()
)
INLINE = (STYLES | _EDITS | _VARIANTS) - {"seg"} | set(
    "a br cb code date foreign lb name orgname pb pc persname placename ref span term w".split()
)

NAME = r"[^\W\d][\w.:-]*"
# Its groups: the slash of a closing tag, the name, the attributes, the slash of an empty one.
ELEMENT = re.compile(rf"\s*<(/?)({NAME})((?: [^\t]*?)?)(/?)>\s*")
_ATTRIBUTE = re.compile(r"""(?<![\w.:-])([\w.:-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#[0-9]{1,9}|#x[0-9a-fA-F]{1,9});")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def unescape(text: str) -> str:
    # `html.unescape` alone would also change a bare "&copy" in an address.
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]) or "\ufffd", text)


def legal(text: str) -> str:
    """XML has no way to write most control characters."""
    return _NOT_XML.sub("\ufffd", text)


def attributes_of(attributes: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(attributes)
    return {key: " ".join(unescape("".join(value)).split()) for key, *value in found}


def describe(comments: list[str], name: str, attributes: str) -> None:
    """Add what an opening element says to the comments of the sentence that follows it."""
    values, prefix = attributes_of(attributes), name
    if name in DOCUMENTS | PARAGRAPHS:
        unit = "newdoc" if name in DOCUMENTS else "newpar"
        prefix = "meta" if name in DOCUMENTS else name
        # Only the innermost of nested or empty units can be named.
        comments[:] = [line for line in comments if not line.startswith(f"# {unit}")]
        comments.append(f"# {unit} id = {values.pop('id')}" if values.get("id") else f"# {unit}")
    elif name in SENTENCES:
        comments[:] = [line for line in comments if not line.startswith("# sent_id")]
        if values.get("id"):
            comments.append(f"# sent_id = {values.pop('id')}")
    comments += [f"# {prefix}::{key} = {value}" for key, value in values.items()]


def opens(line: str) -> bool:
    element = ELEMENT.fullmatch(line)
    return bool(element and not element[1] and not element[4])


def parts_words(before: str, opened: set[str], closed: set[str], after: str) -> bool:
    """Whether tags that stand between two characters, with no space, end a word."""
    names = opened | closed
    if not after.isalnum() or names <= STYLES and names & {"sub", "sup"}:
        return False
    in_word = _IN_WORD | _VARIANTS if names & CHOICES.keys() and names & READINGS else _IN_WORD
    # Scripts without case are left alone, as they put names and links inside words.
    at_word_end = before.islower() or before.isdigit() or before in ".,:;!?)"
    if opened - in_word - {"span"} and (at_word_end or before.isupper()):
        return True
    if opened and closed - in_word - {"span"}:
        return True
    # Otherwise only the letters can tell "<name>Kim</name>s" from "<name>Kim</name>Bad".
    looks_new = (at_word_end and after.isupper()) or (before.islower() and after.isdigit())
    return looks_new and bool(names - in_word or (opened and closed - {"wbr"}))


def with_sentence_lines(
    markup: Sequence[tuple[int, str]], length: int, opening: str
) -> list[tuple[int, str]]:
    """Add <s> and </s>, outside the elements that hold only a part of the `length` words."""
    start = sum(at == 0 for at, _ in markup)
    end = sum(at < length for at, _ in markup)
    open_lines: dict[str, list[int]] = {}
    for i, (at, line) in enumerate(markup):
        if (element := ELEMENT.fullmatch(line)) and not element[4]:
            stack = open_lines.setdefault(element[2].lower(), [])
            if not element[1]:
                stack.append(i)
            elif stack:
                first = stack.pop()
                if 0 < at - markup[first][0] < length:
                    start, end = min(start, first), max(end, i + 1)
    return [*markup[:start], (0, opening), *markup[start:end], (length, "</s>"), *markup[end:]]
