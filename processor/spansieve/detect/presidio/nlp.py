"""Runs one of Presidio's NLP engines beside the taggers, for languages that they do not cover."""

import os
from collections.abc import Iterator
from pathlib import Path

import spacy
from presidio_analyzer.nlp_engine import NlpEngine, NlpEngineProvider

from spansieve.config.detect import NlpSettings
from spansieve.config.errors import UsageError
from spansieve.detect.finding import Candidate, Evidence, Rule

_RULE = Rule("nlp", 100)
_PIECE = 50_000  # spaCy refuses a million characters, and needs about 10 KB for each


class NlpFinder:
    """There is no language setting, so every model reads every text."""

    def __init__(self, settings: NlpSettings) -> None:
        self._types = settings.types
        self._languages = [model.lang_code for model in settings.models]
        self._engine = _load(settings)

    def find(self, text: str) -> Iterator[Candidate]:
        if not any(map(str.isalpha, text)):
            return
        text = text.encode(errors="replace").decode()
        for start in range(0, len(text), _PIECE):
            piece = text[start : start + _PIECE + 200]  # pieces overlap, so that every name is whole in one
            for language in self._languages:
                for entity in self._engine.process_text(piece, language).entities:
                    if entity.label_ in self._types:
                        place = start + entity.start_char, start + entity.end_char
                        yield Candidate(*place, entity.label_, Evidence.TEAM, _RULE)


def _load(settings: NlpSettings) -> NlpEngine:
    """Presidio would download a missing model, so this first rules that out for each engine."""
    if settings.nlp_engine_name == "transformers":
        os.environ["HF_HUB_OFFLINE"] = "1"
    for model in settings.models:
        name = model.model_name if isinstance(model.model_name, str) else model.model_name.get("spacy", "")
        if settings.nlp_engine_name != "stanza" and not (spacy.util.is_package(name) or (name and Path(name).exists())):
            raise UsageError(f"detect.nlp: the spaCy model `{name}` is not installed; install it, or give its folder")
    configuration = settings.model_dump(mode="json", exclude={"types"}, exclude_none=True)
    try:
        if settings.nlp_engine_name == "stanza":
            return _load_stanza(settings)
        return NlpEngineProvider(nlp_configuration=configuration).create_engine()
    except (ValueError, OSError, ImportError) as error:
        raise UsageError(f"detect.nlp: the {settings.nlp_engine_name} engine did not load: {error}") from None


def _load_stanza(settings: NlpSettings) -> NlpEngine:
    from presidio_analyzer.nlp_engine import NerModelConfiguration, StanzaNlpEngine

    if not StanzaNlpEngine.is_available:
        raise ImportError("the package `stanza` is not installed")
    ner = settings.ner_model_configuration
    engine = StanzaNlpEngine(
        models=[model.model_dump() for model in settings.models],
        ner_model_configuration=NerModelConfiguration.from_dict(ner) if ner else None,
        download_if_missing=False,
    )
    engine.load()
    return engine
