"""Settings of detection: what counts as personal data."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from spansieve.config.section import Section


def _type_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,47}", name):
        raise ValueError("a type is a word such as EMPLOYEE_ID: letters, digits and underscores")
    return name.upper()


def _type_or_none(name: str | None) -> str | None:
    return None if name is None or name.lower() == "none" else _type_name(name)


TypeName = Annotated[str, AfterValidator(_type_name)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), Field(coerce_numbers_to_str=True)]
Regex = Annotated[str, StringConstraints(min_length=1)]


class OwnPattern(Section):
    type: TypeName  # The type to give each match, such as `EMPLOYEE_ID`. It appears in the placeholder.
    regex: Regex  # The regular expression to look for. It is case-sensitive.
    # If set, one of these words must be in the 48 characters before a match, or in its key.
    context: tuple[Word, ...] = ()


class NlpModel(Section):
    lang_code: str  # The model's language code, such as `en`.
    # The model to load, named as in Presidio's NLP configuration, such as `en_core_web_lg`.
    model_name: str | dict[str, str]


class NlpSettings(Section):
    """An optional Presidio NLP engine. All keys but `types` are passed on to Presidio."""

    # The Presidio NLP engine to run as an extra detector: `spacy`, `stanza` or `transformers`.
    nlp_engine_name: Literal["spacy", "stanza", "transformers"] = "spacy"
    models: tuple[NlpModel, ...] = Field(min_length=1)
    ner_model_configuration: dict[str, Any] | None = None  # Presidio's option of the same name, passed on unchanged.
    types: tuple[TypeName, ...] = ("PERSON",)  # The entity types to mask, out of those that the engine finds.


class DetectSettings(Section):
    # Switches a built-in type off, or another of Presidio's recognisers on: `{IP_ADDRESS: false, UK_NHS: true}`.
    types: dict[TypeName, bool] = Field(default_factory=dict)
    # The languages in which to look for names, such as `[de, ja]`. English is always on. Unset means all of them.
    languages: tuple[Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)], ...] | None = None
    # What to do with text in any other language. `hash_scripts` replaces the passages in a script that no name tagger
    # reads, and masks the rest. `mask` masks all of it but can miss its names. `hash` replaces the whole text.
    other_languages: Literal["hash_scripts", "mask", "hash"] = "hash_scripts"
    # If true, every id with five or more digits is masked too, and every word that a name tagger has any doubt about.
    strict: bool = False
    # Built-in rules and suppressions to switch off, by the ids that `spansieve scan --explain` shows.
    disable: tuple[Word, ...] = ()
    # Values to leave unmasked, ignoring letter case. Where a listed phrase occurs whole, no part of it is masked.
    allow: tuple[Word, ...] = ()
    allow_patterns: tuple[Regex, ...] = ()  # A value that fully matches one of these regexes is left unmasked.
    # Words that are always masked, listed by the type to give them: `{PROJECT: [Bluebird]}`.
    deny: dict[TypeName, tuple[Word, ...]] = Field(default_factory=dict)
    patterns: tuple[OwnPattern, ...] = ()
    # Field names whose values are masked, with their type: `{customer_id: USER_ID}`. `none` removes a built-in name.
    fields: dict[Word, Annotated[str | None, AfterValidator(_type_or_none)]] = Field(default_factory=dict)
    # YAML files of recognisers to add, in Presidio's format.
    presidio_files: tuple[Annotated[Path, AfterValidator(Path.expanduser)], ...] = ()
    recognizers: tuple[Word, ...] = ()  # Your own Presidio `EntityRecognizer` classes to add, each as `module:Class`.
    # The lowest score at which an added recogniser's match is masked.
    min_score: float = Field(default=0.4, gt=0, le=1)
    nlp: NlpSettings | None = None
