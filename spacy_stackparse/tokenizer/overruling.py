"""Adding a user's multi-word tokens to those that an expander has learned."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from .expander import Expander, WrittenToken, key_of

# A form that the user leaves whole so often, and never splits, is no contraction.
_MIN_WHOLE = 3


def overruled(old: Expander, texts: Sequence[Sequence[WrittenToken]], expand: bool) -> Expander:
    """Unlike in a whole treebank, a split that occurs only once is taken to be meant."""
    new = Expander.learn(texts, expand)
    readings: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for token in (token for text in texts for token in text if expand and not token.by_rule):
        readings[key_of(token.form)][tuple(map(key_of, token.words))] += 1
    expansions, contexts = dict(old.expansions), dict(old.contexts)
    splits_any = any(len(words) > 1 for counts in readings.values() for words in counts)
    for form, counts in readings.items() if splits_any else ():
        ((usual, count),) = counts.most_common(1)
        if form in new.contexts and form not in old.contexts:
            expansions[form], contexts[form] = new.expansions[form], new.contexts[form]
        elif len(usual) > 1:
            expansions[form] = list(usual)
        elif form in expansions and form not in contexts and count == counts.total() >= _MIN_WHOLE:
            expansions[form] = [form]
    # A sample is too small to say which unseen words end in a clitic, so the suffixes stay.
    return Expander(expansions, contexts, old.suffixes, new.clitics | old.clitics)
