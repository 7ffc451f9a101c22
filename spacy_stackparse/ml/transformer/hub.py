"""Finding a transformer's files: in a folder, in the hub's cache, or on the Hugging Face hub."""

import os
from pathlib import Path

from ...errors import InputError
from .checkpoint import FILES, WEIGHTS, has_all_files

FOLDER_VARIABLE = "STACKPARSE_TRANSFORMERS"


def locate(
    name: str, revision: str | None, last_seen: str | None = None
) -> tuple[Path, str | None]:
    """The folder and, if it is the hub's, its commit. Only a first use needs the network.

    `last_seen` is where a transformer that was named by its folder lay in training.
    """
    if folder := _stand_in(name, last_seen):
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


def _stand_in(name: str, last_seen: str | None) -> Path | None:
    places = [Path(name)]
    if parent := os.environ.get(FOLDER_VARIABLE):
        places += [Path(parent, name), Path(parent, Path(name).name)]
    folder = next(filter(Path.is_dir, places + ([Path(last_seen)] if last_seen else [])), None)
    if folder is None and (last_seen or name.startswith(".") or Path(name).is_absolute()):
        raise InputError(
            f"The transformer's folder {name} doesn't exist. Put it at FOLDER/{Path(name).name} "
            f"and set {FOLDER_VARIABLE}=FOLDER. `stackparse optimize --whole-transformer` makes "
            "a pipeline that needs no such folder."
        )
    return folder


def _unavailable(name: str, cause: str) -> InputError:
    return InputError(
        f"Can't get the transformer '{name}' from the Hugging Face hub or its cache ({cause}). "
        f"Load it once with a network and without HF_HUB_OFFLINE, or put its files into "
        f"FOLDER/{Path(name).name} and set {FOLDER_VARIABLE}=FOLDER."
    )
