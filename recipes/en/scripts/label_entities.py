"""Let one of spaCy's pipelines find the entities in a text, for ours to learn from.

usage: label_entities.py PIPELINE TEXT OUT.jsonl
It imports only spaCy, because en_core_web_trf needs an environment of its own.
"""

import json
import sys
from pathlib import Path

import spacy
from spacy.util import minibatch

# A transformer pads its batch, so it gets a few texts of about the same length.
SORTED_TOGETHER, BATCH = 500, 8


def main(pipeline: str, text: Path, out: Path) -> None:
    nlp = spacy.load(pipeline)
    nlp.select_pipes(enable=[name for name in nlp.pipe_names if name in ("transformer", "ner")])
    texts = text.read_text(encoding="utf-8").strip().split("\n\n")
    with out.open("w", encoding="utf-8", buffering=1) as file:
        for some in minibatch(texts, SORTED_TOGETHER):
            for doc in nlp.pipe(sorted(some, key=len), batch_size=BATCH):
                entities = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
                print(json.dumps({"text": doc.text, "entities": entities}), file=file)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
