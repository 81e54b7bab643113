"""Government id numbers after a context word, with no checksum required. Each country's shapes are in `languages/`."""

from collections.abc import Callable
from importlib import import_module

from spansieve.detect.finding import DRIVER_LICENSE, ID_NUMBER, PASSPORT
from spansieve.detect.recognisers import context
from spansieve.detect.recognisers.context import CODE, after_words, has_digits
from spansieve.detect.rule import LONG_NUMBER, Match, Matcher, value_of


def stdnum(module: str) -> Callable[[str], bool]:
    """The check of one of python-stdnum's modules, such as `br.cpf`, imported on first need."""
    return lambda value: bool(import_module(f"stdnum.{module}").is_valid(value))


def checked(name: str, pattern: str, is_valid: Callable[[str], object], prefilter: str = "") -> Matcher:
    """A matcher for a shape with valid check digits. It applies to text in any language."""

    def check(match: Match) -> bool:
        return context.lacks_excluded_keyword(match) and bool(is_valid(match[0]))

    whole = rf"{context.START}(?:{pattern}){context.END}"
    read = value_of(ID_NUMBER, check)
    return Matcher(name, prefilter or pattern, whole, read, before=28, after=24, precondition=LONG_NUMBER)


def _is_licence(value: str) -> bool:
    return has_digits(5, 18)(value) and not (len(value) == 8 and context.is_compact_time(value))


def _passport_before(words: str) -> Matcher:
    context_word = rf" ?\(?{context.context_words(words, start=False, end=False)}"
    pattern = rf"{context.START}[A-Z]{{1,2}}\d{{6,8}}(?={context_word})"
    read = value_of(PASSPORT, context.lacks_excluded_keyword)
    return Matcher("passport_before_context_word", rf"\d{{6}}{context_word}", pattern, read, before=28, after=2)


WITH_CONTEXT = (
    *after_words("passport_after_context_word", PASSPORT, "passport", CODE, has_digits(5, 10), gap=24),
    *context.from_words("after_passport", _passport_before),
    *after_words(
        "driver_license_after_context_word", DRIVER_LICENSE, "licence", rf"(?!{context.ASIDE}){CODE}", _is_licence, 24
    ),
    *after_words("id_number_after_context_word", ID_NUMBER, "id_number", CODE, has_digits(6, 18), gap=20),
)
