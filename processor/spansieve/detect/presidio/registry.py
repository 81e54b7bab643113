"""The Presidio recognisers that the `detect` section asks for: classes, YAML files, types, patterns and words."""

import difflib
import pkgutil
import re
from pathlib import Path
from typing import Any

import regex
import yaml
from presidio_analyzer import EntityRecognizer, Pattern, PatternRecognizer, predefined_recognizers
from presidio_analyzer.recognizer_registry import RecognizerRegistryProvider

from spansieve.config.detect import DetectSettings, OwnPattern
from spansieve.config.errors import UsageError
from spansieve.detect.decoding import decode
from spansieve.detect.presidio.rules import TeamRule, adapt, type_of

_ANY_SCORE = 0.01
_WORDS_PER_PATTERN = 16
_NEEDS_MORE_THAN_TEXT = (".ner.", ".nlp_engine_recognizers.", ".third_party.")


def load(settings: DetectSettings, known: set[str]) -> tuple[list[TeamRule], set[str]]:
    """Returns the recognisers, and `known` extended with the types that they find."""
    # Classes come first, since a file may name one to give it context words or thresholds.
    classes = {name: _import(name) for name in settings.recognizers}
    sources = [each for path in settings.presidio_files for each in _read_file(path)]
    sources += [_create(name, each) for name, each in classes.items() if each not in map(type, sources)]
    known = known | {type_of(entity) for each in sources for entity in each.supported_entities}
    for name in sorted(settings.types.keys() - known):
        predefined = _predefined(name, known)
        sources += predefined if settings.types[name] else []
    own = [rule for each in settings.patterns for rule in adapt(_own_pattern(each), _ANY_SCORE)]
    own += [rule for each in settings.deny.items() for rule in adapt(_deny_list(*each), _ANY_SCORE)]
    return own + [rule for each in sources for rule in adapt(each, settings.min_score)], known


def _import(name: str) -> type[EntityRecognizer]:
    try:
        found = pkgutil.resolve_name(name)
    except Exception as error:  # a team's module may raise anything
        fix = "Write it as `module:Class`, and install the module or put its folder on PYTHONPATH."
        raise UsageError(f"detect.recognizers: cannot import `{name}`: {error!r}. {fix}") from None
    if not (isinstance(found, type) and issubclass(found, EntityRecognizer)):
        raise UsageError(f"detect.recognizers: `{name}` is not a subclass of Presidio's EntityRecognizer")
    if issubclass(found, predefined_recognizers.SpacyRecognizer):  # without an engine's results it finds nothing
        raise UsageError(f"detect.recognizers: `{name}` needs an NLP engine; see `detect.nlp`")
    return found


def _create(name: str, recogniser: Any) -> EntityRecognizer:
    try:
        created: EntityRecognizer = recogniser()
    except Exception as error:
        raise UsageError(f"detect.recognizers: `{name}`, called with no arguments, raised {error!r}") from None
    if not getattr(created, "supported_entities", None):
        raise UsageError(f"detect.recognizers: `{name}` must pass `supported_entities` to EntityRecognizer.__init__")
    return created


def _own_pattern(own: OwnPattern) -> EntityRecognizer:
    name = f"pattern:{own.type}"
    # With context words the pattern scores nothing by itself.
    pattern = Pattern(name, own.regex, 0 if own.context else 1)
    return PatternRecognizer(own.type, name, patterns=[pattern], context=list(own.context), global_regex_flags=regex.M)


def _deny_list(type: str, listed: tuple[str, ...]) -> EntityRecognizer:
    """The words are decoded, like the text that is scanned. Short patterns can be prefiltered."""
    name, words = f"deny:{type}", sorted(filter(None, (decode(word).text for word in listed)), key=len, reverse=True)
    groups = (
        "|".join(map(re.escape, words[at : at + _WORDS_PER_PATTERN])) for at in range(0, len(words), _WORDS_PER_PATTERN)
    )
    patterns = [Pattern(name, rf"(?<![A-Za-z0-9])(?:{each})(?![A-Za-z0-9])", 1) for each in groups]
    return PatternRecognizer(type, name, patterns=patterns or [Pattern(name, "(?!)", 1)], global_regex_flags=regex.I)


def _predefined(type: str, known: set[str]) -> list[EntityRecognizer]:
    classes = [getattr(predefined_recognizers, name) for name in predefined_recognizers.__all__]
    every = [each() for each in classes if _works_on_text(each)]
    if wanted := [each for each in every if type in each.supported_entities]:
        return wanted
    names = known | {entity for each in every for entity in each.supported_entities}
    nearest = difflib.get_close_matches(type, sorted(names), n=1, cutoff=0)
    raise UsageError(f"detect.types: no recogniser finds {type}; did you mean {nearest[0]}?")


def _works_on_text(recogniser: object) -> bool:
    return isinstance(recogniser, type) and not any(part in recogniser.__module__ for part in _NEEDS_MORE_THAN_TEXT)


def _read_file(path: Path) -> list[EntityRecognizer]:
    """Reads either of Presidio's formats: a plain list of recognisers, or a registry's configuration."""
    try:
        document = yaml.safe_load(path.read_bytes())
        if not isinstance(document, dict) or not isinstance(document.get("recognizers"), list):
            raise ValueError("it has no list of `recognizers`")
        # Presidio's loader accepts a bare name, and then skips it.
        listed = [{"name": each} if isinstance(each, str) else each for each in document["recognizers"]]
        entries = [each for each in listed if each.get("enabled", True)]
        for entry in entries:
            named = getattr(predefined_recognizers, entry.get("class_name") or entry.get("name") or "", None)
            if named and not _works_on_text(named):
                raise ValueError(f"{named.__name__} needs a model or a service; disable it, and see `detect.nlp`")
        languages = document.get("supported_languages") or sorted({"en"}.union(*map(_languages, entries)))
        whole = {"global_regex_flags": 26} | document | {"recognizers": entries, "supported_languages": languages}
        provider = RecognizerRegistryProvider(registry_configuration=whole)
        return list(provider.create_recognizer_registry().recognizers)
    except OSError as error:
        raise UsageError(f"detect.presidio_files: cannot read {path}: {error.strerror}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"detect.presidio_files: {path}: {error.__cause__ or error}") from None
    except (TypeError, KeyError, AttributeError) as error:
        cause = f"a recogniser has a value that is missing, empty or of the wrong kind ({error})"
        raise UsageError(f"detect.presidio_files: {path}: {cause}") from None


def _languages(entry: dict[str, Any]) -> list[str]:
    listed = entry.get("supported_languages") or [entry.get("supported_language", "en")]
    return [each if isinstance(each, str) else each["language"] for each in listed]
