"""Decides which attributes stay when content is hashed or dropped. An unknown key is judged by its value too."""

import importlib
import pkgutil
import re
from functools import cache, lru_cache
from urllib.parse import unquote_plus

from opentelemetry.proto.common.v1.common_pb2 import AnyValue

from spansieve.detect.finding import SPECIAL_CATEGORIES
from spansieve.detect.labels.finder import key_words
from spansieve.mask.content_keys import is_metadata
from spansieve_model.placeholders import PLACEHOLDER

URL_KEYS = ("url.full", "url.original", "http.url", "http.target")  # only their query is hidden
_SQL_KEYS = ("db.query.text", "db.statement", "db.query.summary")
_AGENT_KEYS = ("user_agent.original", "http.user_agent")
_PROGRAM_KEYS = ("service.name", "os.description", "process.runtime.", "webengine.")
_MAY_HOLD_TEXT = re.compile(
    r"gen_ai\..*|url\.(?:query|fragment)|(?:process|container)\.(?:command_\w+|title)|graphql\.document|log\.record\.original"
    r"|.*[._](?:message|description|value|body|stacktrace|subject|title|text|statement)"
)
# A key that ends in one of _SAID always holds content. One that ends in _IDENTIFIER_KEYS may keep a single word.
_SAID = frozenset(
    """answer arg argument body caption chunk command comment completion content context data delta description
    document feedback input instruction keyword message msg note output param parameter payload piece prompt q query
    question reply request response result search subject summary term text title token transcript utterance value
    word""".split()  # noqa: SIM905
)
_IDENTIFIER_KEYS = frozenset(
    """action agent app arch arm backend branch category channel class code cohort component country currency decision
    effort engine env environment event feature flag format framework id kind lang language level locale method mode
    model module name node op operation org outcome phase plan platform priority project provider queue region role
    route scope service severity source stage state status step strategy success system team tenant tier tool type unit
    variant version workflow zone""".split()  # noqa: SIM905
)
_IDENTIFIER = re.compile(r"[\w./:@#=+-]{1,64}", re.ASCII)
_PLAIN_WORD = re.compile(r"[A-Za-z-]+[.:]?")
_WORD_IN_IDENTIFIER = re.compile(r"(?<![^\W_])[A-Za-z]+(?![^\W_])")
_SQL_WITHOUT_TEXT = re.compile(
    r"(?is)(?!.*(?:'|\$\w*\$|--|/\*|[=(,] ?\"[^\"]* ))"
    r"\s*(?:select .*\bfrom |insert into |update \S+ set |delete from ).*"
)
# Thai to Myanmar, Khmer, kana, Han and Hangul: two letters say about as much as a spaced word.
_DENSE_LETTER = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uff66-\uff9f]")
_ENDS_SENTENCE = re.compile(r"[^\W\d_] .*[^\W\d_][?!.]$|[^\x00-\x7f][?!.]$|[。？！、，]")
_WRITTEN = re.compile(f"{PLACEHOLDER.pattern}|<(?:{'|'.join(sorted(SPECIAL_CATEGORIES))})>")
_MOST_WORDS = 6
_LONGEST_NAME = 200


def stays(key: str, value: AnyValue) -> bool:
    kind = value.WhichOneof("value")
    if kind in ("int_value", "double_value", "bool_value", None):
        return True
    if len(key) > _LONGEST_NAME:
        return False
    if key in _SQL_KEYS:
        return kind == "string_value" and (is_sql_without_text(value.string_value) or value.string_value.isalpha())
    if key in _AGENT_KEYS:
        return kind == "string_value" and len(value.string_value) <= _LONGEST_NAME
    if is_metadata(key) or key in _registry():
        return _is_short(value)
    return kind == "string_value" and _is_identifier(_last_word(key), _as_sent(value.string_value))


def describes_origin(key: str, value: AnyValue) -> bool:
    """`stays` for a resource or a scope. Teams route and filter by their own labels there, so any short one stays."""
    if key.startswith(_PROGRAM_KEYS) or stays(key, value):
        return True
    return not (len(key) > _LONGEST_NAME or _MAY_HOLD_TEXT.fullmatch(key) or _last_word(key) in _SAID) and _is_short(
        value
    )


def is_sentence(text: str) -> bool:
    text = _as_sent(text)
    if len(text) > _LONGEST_NAME:
        return True
    text = unquote_plus(text)
    count = max(len(text.split()), len(_DENSE_LETTER.findall(text)) // 2)
    return count >= _MOST_WORDS or bool(_ENDS_SENTENCE.search(text))


def is_sql_without_text(text: str) -> bool:
    """Whether this is a SQL statement without string literals or comments, which cannot hold a user's words."""
    return bool(_SQL_WITHOUT_TEXT.fullmatch(text))


def _as_sent(text: str) -> str:
    """Count each placeholder as one character. Otherwise a second pass would hide text that the first one kept."""
    return _WRITTEN.sub("0", text) if "<" in text else text


def _is_short(value: AnyValue) -> bool:
    if value.HasField("array_value"):
        return all(map(_is_short, value.array_value.values))
    return not value.HasField("kvlist_value") and not is_sentence(value.string_value)


def _is_identifier(last_word: str, text: str) -> bool:
    if last_word in _SAID or not _IDENTIFIER.fullmatch(text) or len(_WORD_IN_IDENTIFIER.findall(text)) >= _MOST_WORDS:
        return False
    return last_word in _IDENTIFIER_KEYS or text in ("true", "false") or not _PLAIN_WORD.fullmatch(text)


@lru_cache(maxsize=4096)
def _last_word(key: str) -> str:
    last = next((word for word in reversed(key_words(key)) if not word.isdigit()), "")
    return last if last in _IDENTIFIER_KEYS else last.removesuffix("s")


@cache
def _registry() -> frozenset[str]:
    """The keys in OpenTelemetry's registry, including deprecated ones, that never hold conversation text."""
    from opentelemetry.semconv._incubating import attributes

    names = (f"{attributes.__name__}.{each.name}" for each in pkgutil.iter_modules(attributes.__path__))
    keys = (
        key for name in names for constant, key in vars(importlib.import_module(name)).items() if constant.isupper()
    )
    return frozenset(key for key in keys if isinstance(key, str) and not _MAY_HOLD_TEXT.fullmatch(key))
