"""`stackparse init-config`"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS

from ..corpus.blanks import blank
from ..corpus.files import write_text
from ..corpus.streams import Corpus
from ..corpus.tagsets import mostly_among, standard_name
from ..doc import read_tags
from ..errors import InputError, require_transformers
from ..training.configs import INPUTS, VARIANTS, Settings, render_config, spacy_language
from ..training.data.tag_corpus import create_tag_corpus
from .common import Encoding, TagColumn, notice


def init_config(
    output: Annotated[Path, typer.Argument(metavar="OUT.cfg", help="Or - for standard output.")],
    lang: Annotated[str, typer.Option("--lang", "-l", help="The language's code.")] = "en",
    vectors: Annotated[
        str | None, typer.Option(help="A pipeline whose static word vectors to use.")
    ] = None,
    variant: Annotated[str, typer.Option(help=f"{', '.join(VARIANTS)}.")] = "stack-hidden",
    size: Annotated[str, typer.Option(help="compact, or paper for the paper's.")] = "compact",
    tokenizer: Annotated[
        str | None,
        typer.Option(help="rules, or characters to learn from those. By default, by the language."),
    ] = None,
    tagset: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=CORPUS", help="A corpus of tags, or of ents. Repeatable."),
    ] = None,
    tag_ratio: Annotated[
        float, typer.Option(help="Words of each tag corpus in an epoch, per treebank word.")
    ] = 1.0,
    tag_column: TagColumn = None,
    tag_head: Annotated[str, typer.Option(help="The tagset that fills token.tag_.")] = "xpos",
    entities: Annotated[
        bool, typer.Option("--entities", help="Also learn the training corpus's entities.")
    ] = False,
    only_entities: Annotated[
        bool, typer.Option("--only-entities", help="Learn entities, and no tags or trees.")
    ] = False,
    inputs: Annotated[
        str, typer.Option(help="What the parser of the pipeline variant reads.")
    ] = ",".join(INPUTS),
    transformer: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FOLDER", help="A Hugging Face model.")
    ] = None,
    frozen: Annotated[
        bool, typer.Option("--frozen", help="Only read the transformer, which a CPU can afford.")
    ] = False,
    adapters: Annotated[
        int,
        typer.Option(
            min=0,
            metavar="LAYERS",
            help="Freeze the transformer, but tune low-rank adapters on this many upper layers.",
        ),
    ] = 0,
    treebank: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=CORPUS",
            help="One of several treebanks to train on. In use, the first one's conventions hold.",
        ),
    ] = None,
    treebank_weight: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=WEIGHT", help="How often an epoch has a treebank. Repeatable."),
    ] = None,
    encoding: Encoding = "utf-8",
    force: Annotated[bool, typer.Option("--force", "-F", help="Overwrite OUT.cfg.")] = False,
) -> None:
    """Write a complete config for `stackparse train` or `spacy train`."""
    if output.is_file() and not force:
        raise InputError(f"{output} already exists. Give --force to overwrite it.")
    code = spacy_language(lang)
    if code is None:
        notice(f"spaCy has no language '{lang}', so the config uses its multilingual 'xx'.")
    try:
        blank(code or "xx", own_tokenizer=(tokenizer or "").lower() == "rules")
    except InputError as error:
        notice(f"Before training, note: {error}")
    frozen = frozen or adapters > 0
    if transformer:
        if not frozen:
            require_transformers()
        if transformer.startswith((".", "/")) and not Path(transformer).is_dir():
            raise InputError(f"No such folder: {transformer}")
    if vectors and not (spacy.util.is_package(vectors) or Path(vectors, "meta.json").exists()):
        raise InputError(
            f"--vectors takes a pipeline's name or folder, and '{vectors}' is neither. To make "
            f"one from a fastText or word2vec text file: spacy init vectors {code or 'xx'} FILE OUT"
        )
    settings = Settings(
        lang=code or "xx",
        variant=variant.lower(),
        size=size.lower(),
        vectors=vectors,
        tagsets=_named("--tagset", "CORPUS", tagset, standard_name),
        entities=entities,
        trees=not only_entities,
        tag_ratio=tag_ratio,
        tag_column=tag_column,
        tag_head=standard_name(tag_head),
        inputs=tuple(name.strip().lower() for name in inputs.split(",")),
        transformer=transformer,
        frozen=frozen,
        adapters=adapters,
        treebanks=_named("--treebank", "CORPUS", treebank),
        treebank_weights=_weights(_named("--treebank-weight", "WEIGHT", treebank_weight)),
        encoding=encoding,
        tokenizer=tokenizer and tokenizer.lower(),
    )
    config = render_config(settings)
    for name, corpus in settings.tagsets.items():
        reader = create_tag_corpus(corpus, name, tag_ratio, encoding, tag_column)
        tags = read_tags(next(reader(blank("xx"))).reference, name)
        if name == "upos" and not mostly_among(tags, UNIVERSAL_TAGS):
            raise InputError(f"The tags of {corpus} aren't UPOS. Give them a name of their own.")
    for corpus in settings.treebanks.values():
        _ = Corpus(corpus).files
    write_text(output, config)
    if output != Path("-"):
        train = "" if treebank else "--paths.train TRAIN.conllu "
        notice(
            f"Wrote {output}. Train with:\n  stackparse train {output} FOLDER "
            f"{train}--paths.dev DEV.conllu"
        )


def _named(
    option: str, kind: str, arguments: list[str] | None, standard: Callable[[str], str] = str
) -> dict[str, str]:
    values: dict[str, str] = {}
    for argument in arguments or ():
        name, _, value = argument.partition("=")
        name = standard(name)
        if not value:
            raise InputError(f"{option} takes NAME={kind}, not '{argument}'.")
        if name in values:
            advice = " Put its files in one folder." if kind == "CORPUS" else ""
            raise InputError(f"{option} '{name}' is given twice.{advice}")
        values[name] = value
    return values


def _weights(texts: dict[str, str]) -> dict[str, float]:
    try:
        return {name: float(text) for name, text in texts.items()}
    except ValueError:
        raise InputError("A treebank's weight must be a number, such as 0.5.") from None
