"""Words a second of `stackparse annotate` with one worker and with two, after start-up.

usage: workers.py [MODEL]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ewt_paragraphs

COPIES = 3
SHARD_BYTES = 100_000
# By then every worker has loaded the model.
START_UP_SHARDS = 4


def words_per_second(model: str, source: Path, target: Path, workers: int) -> float:
    options = ["--model", model, "--workers", workers, "--shard-size", SHARD_BYTES]
    command = [sys.executable, "-m", "spacy_stackparse", "annotate", source, target, *options]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    shards = sorted(target.glob("*.conllu"), key=lambda shard: shard.stat().st_mtime)
    first, *later = shards[START_UP_SHARDS - 1 :]
    lines = (line for shard in later for line in shard.read_text("utf-8").split("\n"))
    words = sum(line.partition("\t")[0].isdigit() for line in lines)
    return words / (later[-1].stat().st_mtime - first.stat().st_mtime)


def main(model: str = "en") -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        texts = ewt_paragraphs("train") * COPIES
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        one, two = (words_per_second(model, source, Path(folder, str(n)), n) for n in (1, 2))
    print(f"One worker {one:,.0f}, two {two:,.0f} words a second, which is {two / one:.2f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
