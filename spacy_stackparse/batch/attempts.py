"""A journal of the work on a shard, from which the next worker learns what killed the last."""

from pathlib import Path

from ..corpus.partial import cannot_write
from ..errors import InputError

# One death may be chance. After this many, each document is tried alone.
_DEATHS_BEFORE_CARE = 2
# After this many the shard is given up, and if even that fails, the run.
MAX_DEATHS = 10
_START, _SURVIVED = "start", "survived"


class Attempt:
    def __init__(self, path: Path) -> None:
        self._path = path
        entries = path.read_text("utf-8").split() if path.exists() else []
        self.deaths = entries.count(_START)
        if self.deaths > MAX_DEATHS:
            raise InputError(
                "The workers keep dying. If memory runs out, run it again with fewer --workers."
            )
        self.careful = self.deaths >= _DEATHS_BEFORE_CARE
        # The first lines of the documents that a worker began and never finished.
        self.fatal = {
            int(entry)
            for entry, following in zip(entries, [*entries[1:], _START], strict=False)
            if entry.isdigit() and following == _START
        }
        self._note(_START)

    def begin(self, line: int) -> None:
        self._note(str(line))

    def survive(self) -> None:
        self._note(_SURVIVED)

    def finish(self) -> None:
        self._path.unlink(missing_ok=True)

    def _note(self, entry: str) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as journal:
                journal.write(entry + "\n")
        except OSError as error:
            raise cannot_write(self._path, error) from None
