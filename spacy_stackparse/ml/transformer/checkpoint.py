"""A transformer's folder, as the `transformers` library saves it. Only safetensors are read."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (It gives NumPy the bfloat16 of some checkpoints.)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from ...errors import InputError

WEIGHTS = "model.safetensors"
# In the order of their download: a folder that has the weights is complete.
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt", WEIGHTS)

# Their positions start after the id of the padding token.
_LIKE_ROBERTA = ("roberta", "xlm-roberta", "camembert")
FAMILIES = ("bert", "electra", *_LIKE_ROBERTA)
_FIRST_WEIGHT = "embeddings.word_embeddings.weight"


def has_all_files(folder: Path) -> bool:
    present = {name for name in FILES if (folder / name).is_file()}
    by_vocabulary = {"vocab.txt", "tokenizer_config.json"} <= present
    return {WEIGHTS, "config.json"} <= present and ("tokenizer.json" in present or by_vocabulary)


def first_position(family: str | None, pad_id: int) -> int:
    return pad_id + 1 if family in _LIKE_ROBERTA else 0


def check_family(name: str, config: dict[str, Any]) -> None:
    # The oldest checkpoints name no type, and are BERT.
    family = config.get("model_type", "bert")
    if family not in FAMILIES:
        cause = f"is of the family {family}"
    elif (
        config.get("hidden_act", "gelu") != "gelu"
        or config.get("position_embedding_type", "absolute") != "absolute"
        or config.get("embedding_size", config["hidden_size"]) != config["hidden_size"]
        or config.get("is_decoder")
    ):
        cause = "has another activation, direction or kind of embedding than BERT"
    else:
        return
    raise InputError(
        f"The transformer '{name}' {cause}. The fast path takes {', '.join(FAMILIES)}."
    )


class Checkpoint:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        if not has_all_files(folder):
            raise InputError(
                f"The transformer '{name}' needs {WEIGHTS}, config.json and tokenizer.json, or "
                f"vocab.txt with tokenizer_config.json. {folder} lacks some of them."
            )
        self.config = self._json("config.json")
        check_family(name, self.config)
        self.layers: int = self.config["num_hidden_layers"]
        family, pad_id = self.config.get("model_type"), self.config.get("pad_token_id", 1)
        self.first_position = first_position(family, pad_id)
        self._temporary: object = None

    @classmethod
    def unpack(
        cls, files: Mapping[str, bytes], name: str, where: Path | None = None
    ) -> "Checkpoint":
        """For a transformer that is saved inside its pipeline. The folder lasts as long as this."""
        temporary = tempfile.TemporaryDirectory(dir=where)
        for file in files.keys() & FILES:
            Path(temporary.name, file).write_bytes(files[file])
        checkpoint = cls(Path(temporary.name), name)
        checkpoint._temporary = temporary
        return checkpoint

    def arrays(self, prefix: str) -> dict[str, NDArray[np.float32]]:
        """Those whose names start with `prefix`, under the rest of their names."""
        try:
            with safe_open(self.folder / WEIGHTS, "np") as file:
                names = file.keys()
                # A checkpoint that was saved with a task's layers has the family's name first.
                (first,) = (name for name in names if name.endswith(_FIRST_WEIGHT))
                prefix = first.removesuffix(_FIRST_WEIGHT) + prefix
                return {
                    _modern(name.removeprefix(prefix)): file.get_tensor(name).astype(np.float32)
                    for name in names
                    if name.startswith(prefix)
                }
        except (SafetensorError, ValueError) as error:
            raise InputError(f"{self.folder / WEIGHTS} is damaged: {error}") from None

    def layer(self, index: int) -> dict[str, NDArray[np.float32]]:
        """Counted from 0. The queries, keys and values are one product, named "roles"."""
        arrays = self.arrays(f"encoder.layer.{index}.")
        for part in ("weight", "bias"):
            roles = [f"attention.self.{role}.{part}" for role in ("query", "key", "value")]
            arrays[f"roles.{part}"] = np.concatenate([arrays.pop(role) for role in roles])
        return arrays

    def tokenizer(self) -> str:
        """As the JSON of the `tokenizers` library."""
        if (self.folder / "tokenizer.json").is_file():
            return json.dumps(self._json("tokenizer.json"))
        from tokenizers import BertWordPieceTokenizer

        settings = self._json("tokenizer_config.json")
        return BertWordPieceTokenizer(
            str(self.folder / "vocab.txt"),
            lowercase=settings.get("do_lower_case", True),
            strip_accents=settings.get("strip_accents"),
        ).to_str()

    def _json(self, name: str) -> dict[str, Any]:
        try:
            return json.loads((self.folder / name).read_bytes())
        except ValueError as error:
            raise InputError(f"{self.folder / name} is damaged: {error}") from None


def _modern(name: str) -> str:
    return name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
