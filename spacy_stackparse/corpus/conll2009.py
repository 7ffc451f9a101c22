"""CoNLL-2009. The gold columns are read, with POS as XPOS; predicted and semantic ones are not."""

from collections.abc import Iterable, Iterator

from .conllu import check_id, split_row
from .files import Source, read_blocks, source_name
from .options import Options
from .sentence import BLANK, Sentence, Word, parse_head

_SYNTACTIC_COLUMNS = 12


def read(path: Source, options: Options) -> Iterator[Sentence]:
    source = source_name(path)
    for block in read_blocks(path, options.encoding):
        # Each predicate of a sentence adds a column to all its rows.
        count = max(_SYNTACTIC_COLUMNS, block[0][1].rstrip("\t ").count("\t") + 1)
        words: list[Word] = []
        for number, line in block:
            cells = split_row(line, count, source, number)
            # TIGER puts the sentence's number first: 7_1, 7_2.
            check_id(cells[0].rpartition("_")[2] or cells[0], len(words) + 1, source, number)
            head = parse_head(cells[8], source, number)
            words.append(Word(cells[1], cells[2], BLANK, cells[4], cells[6], head, cells[10]))
        sentence = Sentence(words, source=source, lines=[number for number, _ in block])
        sentence.check_heads()
        yield sentence


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    for sentence in sentences:
        for i, w in enumerate(sentence.words, 1):
            gold = w.lemma, w.xpos, w.feats, w.get("head"), w.deprel
            yield f"{i}\t{w.form}\t" + "".join(f"{cell}\t_\t" for cell in gold) + "_\t_\n"
        yield "\n"
