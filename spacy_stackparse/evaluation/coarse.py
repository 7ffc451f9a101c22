"""Mappings from fine tags to the major parts of speech."""

from collections.abc import Collection
from pathlib import Path

from ..corpus.files import read_lines
from ..errors import InputError, error_at

_BUILT_IN = {
    # STTS, with the tags that STTS-IBK adds for chat and web text.
    "stts": {
        "ADJ": "ADJA ADJD",
        "ADV": "ADV ADVART PAV PROAV PROP",
        "ADP": "APPR APPRART APPO APZR",
        "ART": "ART",
        "CARD": "CARD",
        "FM": "FM",
        "ITJ": "ITJ ONO DM AKW EMOASC EMOIMG",
        "CONJ": "KOUI KOUS KON KOKOM KOUSPPER",
        "NOUN": "NN NE NNE",
        "PRON": "PDS PDAT PIS PIAT PIDAT PPER PPOSS PPOSAT PRELS PRELAT PRF PWS PWAT PWAV PPERPPER",
        "PART": "PTKZU PTKNEG PTKVZ PTKANT PTKA PTKIFG PTKMA PTKMWL",
        "VERB": "VVFIN VVIMP VVINF VVIZU VVPP VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP VVPPER "
        "VAPPER VMPPER",
        "PUNCT": "$, $. $(",
        "OTHER": "XY TRUNC ADR EML HST URL",
    },
    # The Penn Treebank's, with the tags of the English Web Treebank.
    "penn": {
        "ADJ": "JJ JJR JJS AFX",
        "ADV": "RB RBR RBS WRB",
        "ADP": "IN",
        "DET": "DT PDT WDT EX",
        "NUM": "CD",
        "CONJ": "CC",
        "NOUN": "NN NNS NNP NNPS",
        "PRON": "PRP PRP$ WP WP$",
        "PART": "POS RP TO",
        "VERB": "VB VBD VBG VBN VBP VBZ MD",
        "PUNCT": ". , : `` '' -LRB- -RRB- ( ) HYPH NFP # $",
        "OTHER": "FW LS SYM UH ADD GW XX",
    },
}
_MIN_SHARE_OF_TAGS = 0.8


def coarse_mapping(name: str | None, gold_tags: Collection[str]) -> dict[str, str] | None:
    """A built-in mapping or a file's. With no name, the built-in one that fits the tags."""
    built_in = {
        key: {fine: coarse for coarse, tags in groups.items() for fine in tags.split()}
        for key, groups in _BUILT_IN.items()
    }
    if name is None:
        enough = _MIN_SHARE_OF_TAGS * len(gold_tags)
        return next((m for m in built_in.values() if sum(t in m for t in gold_tags) > enough), None)
    mapping = built_in.get(name.lower()) or _read(Path(name))
    if not any(tag in mapping for tag in gold_tags):
        raise InputError(f"The coarse tagset '{name}' maps none of the gold tags.")
    return mapping


def _read(path: Path) -> dict[str, str]:
    if not path.exists():
        raise InputError(f"The coarse tagset must be stts, penn or a file. No such file: {path}")
    mapping: dict[str, str] = {}
    for number, line in read_lines(path):
        if cells := line.split():
            if len(cells) != 2:
                cause = "expected a tag and its coarse tag, separated by a tab or a space."
                raise error_at(str(path), number, cause)
            if mapping.setdefault(cells[0], cells[1]) != cells[1]:
                raise error_at(str(path), number, f"'{cells[0]}' is mapped twice.")
    return mapping
