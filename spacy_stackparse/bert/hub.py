"""Finding a transformer's files: in a folder, in the hub's cache, or on the Hugging Face hub."""

import os
from pathlib import Path

from ..errors import InputError
from .checkpoint import FILES, WEIGHTS, has_all_files

FOLDER_VARIABLE = "STACKPARSE_TRANSFORMERS"


def locate(name: str, revision: str | None) -> tuple[Path, str | None]:
    """The folder and, if it is the hub's, its commit. Only a first use needs the network."""
    if folder := _stand_in(name):
        return folder, None
    import huggingface_hub as hub

    try:
        cached = hub.try_to_load_from_cache(name, WEIGHTS, revision=revision)
        if isinstance(cached, str) and has_all_files(Path(cached).parent):
            folder = Path(cached).parent
        else:
            # This fails at once, where a download would retry for half a minute, and log each try.
            hub.get_hf_file_metadata(hub.hf_hub_url(name, "config.json", revision=revision))
            folder = Path(hub.snapshot_download(name, revision=revision, allow_patterns=[*FILES]))
    except Exception as error:  # The hub's errors come from several libraries.
        raise _unavailable(name, type(error).__name__) from None
    return folder, folder.name


def _stand_in(name: str) -> Path | None:
    if Path(name).is_dir():
        return Path(name)
    if name.startswith((".", "/")) or Path(name).is_absolute():
        raise InputError(f"The transformer's folder {name} doesn't exist.")
    if not (parent := os.environ.get(FOLDER_VARIABLE)):
        return None
    return next(filter(Path.is_dir, [Path(parent, name), Path(parent, Path(name).name)]), None)


def _unavailable(name: str, cause: str) -> InputError:
    return InputError(
        f"Can't get the transformer '{name}' from the Hugging Face hub or its cache ({cause}). "
        f"Load it once with a network and without HF_HUB_OFFLINE, or put its files into "
        f"FOLDER/{Path(name).name} and set {FOLDER_VARIABLE}=FOLDER."
    )
