"""Reading the lemma tables of format 2."""

from typing import Any

import srsly


def upgrade_lemma_table(data: bytes) -> dict[str, Any]:
    """In format 2, `stack_lemmatizer` saved JSON, with ranked lemmas in place of their counts."""
    if not data.startswith(b"{"):
        return {"trust": {}, "tags": []} | srsly.msgpack_loads(data)
    old, rows, trust = srsly.json_loads(data), [], {}
    for word_class, forms in old["lemmas"].items():
        for form, edits in forms.items():
            for rank, edit in enumerate(edits.split("\0")):
                cut, _, added = edit.partition(" ")
                lemma = form[: len(form) - int(cut.rstrip("^"))] + added
                lemma = lemma.capitalize() if cut.endswith("^") else lemma
                rows.append((form, word_class, "", len(form), lemma, 1 if rank else 6))
            for tag, lemma in old["by_fine_tag"].get(f"{word_class} {form}", {}).items():
                rows.append((form, word_class, tag, len(form), lemma, 3))
    for word_class, habits in old["habits"].items():
        trust[f"compound {word_class} "] = habits["compounds"]
        trust[f"typo {word_class} "] = 0.7 * old["corrects_typos"]
        trust |= {f"form {word_class} {tag}": 1 - n for tag, n in habits["inflected"].items()}
        trust |= {f"entry {word_class} {context}": n for context, n in habits["right"].items()}
    columns = [*zip(*rows, strict=True)]
    return {"columns": columns, "trust": trust, "weights": [], "tags": old["tags"]}
