"""What a language says round a number, a date or an address. Each gives its own in `languages/<code>/cues.py`."""

from dataclasses import dataclass
from functools import cache

from spansieve.detect.languages import load


@dataclass(frozen=True)
class ContextWords:
    """Lists of words. A word may be a regex, in which an underscore stands for a space.

    Hyperscan reads bytes: beyond ASCII, use a class only in a look-around, and repeat only a group."""

    # Before a value
    phone: str = ""
    phone_verbs: str = ""  # these also come before ids
    card: str = ""
    account: str = ""
    passport: str = ""
    licence: str = ""
    id_number: str = ""
    birth: str = ""
    ip: str = ""
    ip_source: str = ""  # these count only right before it
    # Right after a value
    after_phone: str = ""
    after_passport: str = ""
    after_birth: str = ""
    # Against a value. They count in text of any language, as do all below.
    units: str = ""
    version: str = ""
    other_dates: str = ""
    # Grammar
    number_words: str = ""  # order *number*
    links: str = ""  # order number *is* 5
    particles: str = ""  # the same, but joined to the word
    sentence_ends: str = ""  # what stands before a full stop, and not before an abbreviation's
    asides: str = ""  # numbers that may stand between a cue and its value
    speakers: str = ""  # *User*: 4 May 1990
    # Spelling
    dates: str = ""
    digits: str = ""  # each as `word=digit`
    repeated_digits: str = ""  # each as `word=times`
    at: str = ""
    dot: str = ""
    mail_hosts: str = ""
    top_domains: str = ""  # in its own script
    script: str = ""  # the letters that are not Latin, as the inside of a regex class
    unspaced: str = ""  # those in whose names a space means nothing. Pseudonyms depend on it.


def written_dates(day: str, months: str, short: str, before_year: str) -> str:
    """For `Cues.dates`: a day, then a month's name. A short name needs the year, as it may be another word."""
    year = rf"{before_year}(?:19|20)\d\d"
    full, brief = ("|".join(names.split()) for names in (months, short))
    return rf"[0-3]?\d{day}(?:(?i:{full})(?:{year}|(?![a-z]))|(?i:{brief})\.?{year})"


@cache
def by_language() -> dict[str, ContextWords]:
    return load("context_words", ContextWords)


def has_script(language: str) -> bool:
    return language in by_language() and bool(by_language()[language].script)


def listed(field: str, separator: str = " ") -> str:
    """The words of all languages."""
    return separator.join(getattr(each, field) for each in by_language().values())
