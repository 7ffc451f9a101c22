"""Cut Tatoeba's everyday sentences into words, for the languages whose treebanks show too few.

For each, corpus/everyday gets LANG.conllu with such sentences, and LANG.txt with a list of words.
LANG.whole has those that are one token wherever they stand.
"""

import random
import re
import shutil
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "common"))

from corpora import CORPUS, lines, read, save
from semitic import ARABIC, HEBREW, Analyser, Parts

from spacy_stackparse.corpus.sentence import BLANK, NO_SPACE, Multiword, Sentence, Word
from spacy_stackparse.tokenizer.learned.characters import plain_characters

Labels = tuple[list[Sentence], set[str]]
# The transformer has to read each one.
SENTENCES = {"ja": 3200, "zh": 3200, "he": 2000, "ar": 1800, "th": 0}
# Counts in jieba's dictionary: of a word that is listed, and of a character.
COMMON, RARE = 20, 3000

PRONOUN = "[我你妳您他她它]们?"
NUMBER = "[一二两三四五六七八九十百千万几半]+"
MEASURE = "[个位只本张条件次遍杯瓶碗块份辆种场家天年岁周点分句封首双把部台座间顿片口步元月篇]"
# What jieba lists as one word, and Chinese-GSD cuts. Its own words are tried first.
PHRASES = [
    re.compile(pattern)
    for pattern in (
        "([你您]好|请问|真的|一点|最好|别墅|只要|不[要能]|他人|网吧|.+不[起住及]|差不多|洋娃娃)",
        f"(第{NUMBER}|{NUMBER}|[这那哪每某]|[上下])({MEASURE}(?<![上下][^个])|小时|分钟)",
        f"({PRONOUN})([^们].*)",
        f"(.*[^自其吉])({PRONOUN})",
        r"(.)([不没一])(\1.?)",
        "([很太最更挺真别请没])([^近后初假有么阳空太正实诚相理心人的求客教新改加多错事])",
        "(不)([^过错但仅久如然管幸同少断安良论止用必行])",
        "([就也都还才又却])([是要会能在有])",
        "(.*[^为除罢目似不])([了吗吧呢啊的])",
        "([本封首])([书信歌])",
        "([坐放住站躺待])(在)|([去来吃见听说做读])(过)|([看坐站躺拿带等])(着)",
        "(在)([家哪这那])|([看读写])([书信])|([喝吃])([茶水])",
        "([这那每很太真请没和给被打喝吃看弹学做坐穿接写搭交买])(..+)",
        "(..+)([人语家馆室站院店生师员节性者菜上里])",
    )
]


def unspaced(forms: list[str]) -> Sentence:
    return Sentence([Word(form, misc=NO_SPACE) for form in forms if form])


def plain_lines(*names: str) -> list[str]:
    return [plain_characters(line)[0] for name in names for line in lines(f"tatoeba-{name}.txt")]


def japanese(treebank: list[Sentence]) -> Labels:
    """By SudachiPy's short units, which are the treebank's but for compound verbs."""
    from sudachipy import Dictionary

    dictionary = Dictionary(dict="small")

    def units(word) -> list[str]:
        is_verb = word.part_of_speech()[0] == "動詞"
        return [unit.surface() for unit in ([] if is_verb else word.split("A")) or [word]]

    analyse = dictionary.tokenizer("C").tokenize
    texts = [text for text in plain_lines("ja") if " " not in text]
    sentences = [unspaced([u for word in analyse(text) for u in units(word)]) for text in texts]
    words = {word.form for sentence in sentences for word in sentence.words}
    for entry in dictionary.entries():
        kind, subkind, *_, inflection = entry.part_of_speech()
        is_usual = entry.dictionary_form() == entry.normalized_form()
        is_usual &= inflection.startswith(("*", "終止形-一般", "連用形", "未然形-一般"))
        if (is_usual or kind in ("感動詞", "副詞", "代名詞")) and subkind != "固有名詞":
            words.update(units(entry))
    return sentences, words


def chinese(treebank: list[Sentence]) -> Labels:
    """By jieba, whose words are cut further as the treebank would."""
    import jieba
    from opencc import OpenCC

    simplified, traditional = OpenCC("t2s").convert, OpenCC("s2t").convert
    readings: defaultdict[str, Counter[Parts]] = defaultdict(Counter)
    for sentence in treebank:
        forms = [word.form for word in sentence.words]
        for parts in (tuple(forms[i : i + n]) for n in (1, 2, 3) for i in range(len(forms))):
            readings["".join(parts)][parts] += 1
    with jieba.get_dict_file() as file:
        entries = {w: (int(n), tag) for w, n, tag in map(str.split, map(bytes.decode, file))}

    @cache
    def divided(word: str) -> Parts:
        if word in readings:
            return readings[word].most_common(1)[0][0]
        for match in (pattern.fullmatch(word) for pattern in PHRASES):
            parts = [part for part in match.groups() if part] if match else []
            if parts == [word]:
                return (word,)
            if parts and all(len(p) == 1 or p in entries or re.match(NUMBER, p) for p in parts):
                return tuple(piece for part in parts for piece in divided(part))
        halves, tag = (word[:2], word[2:]), entries.get(word, (0, "i"))[1]
        is_compound = len(word) == 4 and tag[:2] not in ("i", "nr", "ns")
        if is_compound and all(half in entries for half in halves):
            return divided(halves[0]) + divided(halves[1])
        return (word,)

    sentences = []
    for text in plain_lines("zh", "zh-Hant"):
        # jieba would cut "3.5" and "T恤" in its own way.
        if not re.search("[ -~０-９]", text) and len(simple := simplified(text)) == len(text):
            parts = [part for word in jieba.cut(simple, HMM=False) for part in divided(word)]
            # It spells out the names that it lacks.
            is_rare = [len(p) == 1 and entries.get(p, [RARE])[0] < RARE for p in parts]
            if any(map(all, pairwise(is_rare))):
                continue
            ends = accumulate(map(len, parts), initial=0)
            sentences.append(unspaced([text[a:b] for a, b in pairwise(ends)]))
    common = [word for word, (count, _) in entries.items() if count >= COMMON]
    words = {word for word in common if divided(word) == (word,)}
    # The treebank cuts most words like 纪念品, a shorter word and one character.
    words -= {word for word in words if len(word) == 3 and {word[:2], word[1:]} & words}
    return sentences, words | set(traditional(" ".join(words)).split())


def thai(treebank: list[Sentence]) -> Labels:
    from pythainlp.corpus import thai_words

    return [], set(thai_words())


def with_clitics(language: str, treebank: list[Sentence]) -> Labels:
    """A word whose parts are in doubt is left out."""
    analyser = Analyser(HEBREW if language == "he" else ARABIC, treebank)
    sentences = []
    for text in plain_lines(language):
        if not (match := re.fullmatch(r"((?:[^\W\d_]+,? )*[^\W\d_]+)([.!?])", text)):
            continue
        sentence = Sentence([])
        for form in match[1].replace(",", "").split():
            parts, start = analyser(form) or (), len(sentence.words)
            sentence.words += [Word(part) for part in parts]
            if len(parts) > 1 and language == "he":
                sentence.multiwords.append(Multiword(start, start + len(parts), form))
            elif len(parts) > 1:
                for word in sentence.words[start:-1]:
                    word.misc = NO_SPACE
        if sentence.words:
            for last in [sentence.words[-1], *sentence.multiwords[-1:]]:
                is_last = isinstance(last, Word) or last.end == len(sentence.words)
                last.misc = NO_SPACE if is_last else BLANK
            sentence.words.append(Word(match[2]))
            sentences.append(sentence)
    return sentences, analyser.bare_words()


def always_whole(language: str, words: set[str]) -> list[str]:
    """Japanese greetings, and the words with a Chinese pronoun that Japanese doesn't write."""
    if language != "ja":
        return sorted(filter(re.compile("[你妳您她][们們好]?|迷你.?").fullmatch, words))
    from sudachipy import Dictionary

    # Unlike a cry, a greeting has a spelling in kanji.
    return sorted(
        {
            entry.surface()
            for entry in Dictionary(dict="small").entries()
            if entry.part_of_speech()[0] == "感動詞"
            and re.fullmatch("[ぁ-ん]{4,}", entry.surface())
            and re.search("[一-鿿]", entry.normalized_form())
        }
    )


def chosen(sentences: list[Sentence], count: int) -> list[Sentence]:
    """So as to show the commonest tokens."""
    random.shuffle(sentences)
    places = defaultdict(list)
    for sentence in sentences:
        for *_, form, _ in sentence.tokens():
            places[form].append(sentence)
    kept, seen = {}, Counter[str]()
    for form in sorted(places, key=lambda form: -len(places[form])):
        for sentence in places[form][seen[form] : 1 + (len(places[form]) > 3)]:
            kept[sentence.text()] = sentence
            seen.update(form for *_, form, _ in sentence.tokens())
    return random.sample(list(kept.values())[:count], min(count, len(kept)))


def main() -> None:
    folder = CORPUS / "everyday"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for language, count in SENTENCES.items():
        if (path := CORPUS / "train" / f"{language}.conllu").exists():
            random.seed(0)
            label = {"ja": japanese, "zh": chinese, "th": thai}.get(language)
            sentences, words = label(read(path)) if label else with_clitics(language, read(path))
            if sentences:
                save(chosen(sentences, count), folder / path.name)
            (folder / f"{language}.txt").write_text("\n".join(sorted(words)), encoding="utf-8")
            whole = "\n".join(always_whole(language, words))
            (folder / f"{language}.whole").write_text(whole, encoding="utf-8")


if __name__ == "__main__":
    main()
