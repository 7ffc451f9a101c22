"""Finding a transformer's files: in a folder, in the hub's cache, or on the Hugging Face hub."""

import errno
import os
import re
from contextlib import suppress
from pathlib import Path

from ...errors import InputError
from .checkpoint import FILES, WEIGHTS, has_all_files

FOLDER_VARIABLE = "STACKPARSE_TRANSFORMERS"
_BUSY = (408, 429, 500, 502, 503, 504)
_OF_THE_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOTDIR, errno.EEXIST)


def locate(
    name: str, revision: str | None, last_seen: str | None = None
) -> tuple[Path, str | None]:
    """The folder and, if it is the hub's, its commit. Only a first use needs the network.

    `last_seen` is where a transformer that was named by its folder lay in training.
    """
    if folder := _stand_in(name, last_seen):
        return folder, None
    from huggingface_hub import constants, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, WEIGHTS, revision=revision)
        is_cached = isinstance(cached, str) and has_all_files(Path(cached).parent)
        folder = Path(str(cached)).parent if is_cached else _download(name, revision)
    except Exception as error:  # The hub's errors come from several libraries.
        raise _unavailable(name, error, constants.HF_HUB_CACHE) from None
    return folder, folder.name


def _download(name: str, revision: str | None) -> Path:
    """File by file, since the client retries those calls and not the listing of a snapshot."""
    import huggingface_hub as hub
    from huggingface_hub import errors

    # With no network this fails at once, where a download would try for half a minute. Any answer,
    # such as 429 or 503, is left to the download.
    with suppress(errors.HfHubHTTPError):
        hub.get_hf_file_metadata(hub.hf_hub_url(name, FILES[0], revision=revision))
    folder = Path(hub.hf_hub_download(name, FILES[0], revision=revision)).parent
    for file in FILES[1:]:
        try:
            hub.hf_hub_download(name, file, revision=folder.name)
        except errors.EntryNotFoundError as error:
            # No model has them all. A mirror's plain 404 raises the same error as no answer.
            if _status(error) != 404:
                raise
    return folder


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


def _status(error: Exception) -> int:
    """That of the hub's answer, or 0 if there was none."""
    answered = error if hasattr(error, "response") else error.__cause__
    return getattr(getattr(answered, "response", None), "status_code", 0)


def _unavailable(name: str, error: Exception, cache: str) -> InputError:
    # The hub's downloader in Rust gives the number only in its message.
    number = getattr(error, "errno", None) or "".join(re.findall(r"os error (\d+)", str(error))[:1])
    if number and int(number) in _OF_THE_DISK:
        return InputError(
            f"Can't keep the transformer '{name}' in {cache}: {os.strerror(int(number))}. "
            "Set HF_HUB_CACHE to a folder that can be written and has room."
        )
    status = _status(error)
    advice = "Load it once with a network and without HF_HUB_OFFLINE"
    if status:
        advice = "Try again later" if status in _BUSY else "Check its name, revision and access"
    cause = f"HTTP {status}" if status else type(error).__name__
    return InputError(
        f"Can't get the transformer '{name}' from the Hugging Face hub or its cache ({cause}). "
        f"{advice}, or put its files into FOLDER/{Path(name).name} and set "
        f"{FOLDER_VARIABLE}=FOLDER."
    )
