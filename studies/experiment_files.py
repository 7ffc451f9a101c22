"""Reading the web study's experiments, and checking a user's before the hours of training."""

import json
import sys
import tomllib
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from pydantic import ValidationError
from spacy.util import get_lang_class, is_package
from tagger_runs import Experiment
from taggers import TAGGERS

from spacy_stackparse.corpus.files import write_text
from spacy_stackparse.corpus.sentence import BLANK
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.corpus.tagsets import mostly_among
from spacy_stackparse.errors import InputError
from spacy_stackparse.evaluation.systems import read_gold, read_output

_TAGS_SHOWN = 5


def read_experiments(path: Path) -> list[Experiment]:
    try:
        sections = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from None
    if not sections or not all(isinstance(section, dict) for section in sections.values()):
        raise InputError(f"{path}: each experiment's settings go below a line such as [mine].")
    return [_experiment(name, section, f"{path}: [{name}]") for name, section in sections.items()]


def check_inputs(experiment: Experiment) -> None:
    try:
        get_lang_class(experiment.lang)
    except ImportError:
        raise InputError(f"lang = '{experiment.lang}' isn't one of spaCy's codes.") from None
    if (name := experiment.vectors) and not (is_package(name) or Path(name).is_dir()):
        raise InputError(f"vectors = '{name}' is neither an installed pipeline nor a folder.")
    try:
        _check_corpora(experiment)
    except InputError as error:
        advice = " Here, use `stackparse convert` first." * (" --" in str(error))
        raise InputError(f"{error}{advice}") from None


def prepare_to_resume(experiment: Experiment, folder: Path) -> None:
    """Refuses runs with other settings. Tools' outputs are scored afresh, which is quick."""
    settings = {key: value for key, value in asdict(experiment).items() if key != "outputs"}
    record = folder / f"{experiment.run_name()}.settings"
    trained = (name for name in experiment.jobs() if (folder / f"{name}.json").exists())
    for tool in experiment.outputs:
        (folder / f"{experiment.run_name(tool)}.json").unlink(missing_ok=True)
    if record.exists() and any(trained):
        before = json.loads(record.read_bytes())
        if changed := [key for key in settings if settings[key] != before.get(key)]:
            raise InputError(
                f"The runs of [{experiment.name}] in {folder} had other settings: "
                f"{', '.join(changed)}. Delete that folder, or rename the section."
            )
    write_text(record, json.dumps(settings) + "\n")


def _experiment(name: str, settings: dict, place: str) -> Experiment:
    try:
        experiment = Experiment(**settings | {"name": name})
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}." for e in error.errors())
        raise InputError(f"{place} {' '.join(causes)}") from None
    for tool, files in experiment.outputs.items():
        if set(files) != set(experiment.tests) or tool.lower() in map(str.lower, TAGGERS):
            raise InputError(
                f"{place} '{tool}' needs a name other than {', '.join(TAGGERS)}, and a file "
                f"for each test: {', '.join(experiment.tests)}."
            )
    return experiment


def _check_corpora(experiment: Experiment) -> None:
    taught = set(_tags(experiment.edited))
    outputs = [item for files in experiment.outputs.values() for item in files.items()]
    tagged = [*experiment.tests.values(), *(file for _, file in outputs), experiment.labelled]
    for corpus in filter(None, tagged):
        tags = _tags(corpus)
        new = Counter(tag for tag in tags if tag not in taught).most_common(_TAGS_SHOWN)
        listed = ", ".join(f"{tag} ({count})" for tag, count in new)
        message = f"{corpus} has tags that {experiment.edited} lacks: {listed}."
        if not mostly_among(tags, taught):
            raise InputError(f"{message} If its tags are in another column, give --tag-column.")
        if new:
            print(message, file=sys.stderr)
    for test, file in outputs:
        read_output(Corpus(file), read_gold(Corpus(experiment.tests[test])))
    for corpus in filter(None, (experiment.large_text, experiment.unlabelled)):
        next(experiment.untagged(corpus).sentences(), None)


def _tags(corpus: str) -> list[str]:
    tags = [w.xpos for s in read_gold(Corpus(corpus)) for w in s.words if w.xpos != BLANK]
    if not tags:
        raise InputError(f"{corpus} has no XPOS tags. If a column holds them, give --tag-column.")
    return tags
