"""The words around a number, a date or an address. Each language lists its own in its `context_words.py`."""

from dataclasses import dataclass

from spansieve.detect.languages import Vocabulary


@dataclass(frozen=True)
class ContextWords:
    """Space-separated lists. An entry may be a regex, and an underscore in it stands for a space.

    Hyperscan reads bytes, so use non-ASCII classes only in look-arounds, and group a non-ASCII letter to repeat it."""

    # Before a value
    phone: str = ""
    phone_verbs: str = ""  # verbs such as "call", which also come before other ids
    card: str = ""
    account: str = ""
    passport: str = ""
    licence: str = ""
    id_number: str = ""
    birth: str = ""
    ip: str = ""
    ip_source: str = ""  # words such as "from", which count only right before the address
    # Right after a value
    after_phone: str = ""
    after_passport: str = ""
    after_birth: str = ""
    # Words that speak against a value. These and all the lists below apply to text in any language.
    units: str = ""
    version: str = ""
    other_dates: str = ""
    # Grammar
    number_words: str = ""  # order *number*
    links: str = ""  # order number *is* 5
    particles: str = ""  # links that are joined to the preceding word
    sentence_ends: str = ""  # the text before a full stop that ends a sentence, not an abbreviation
    asides: str = ""  # numbers that may stand between a context word and its value
    speakers: str = ""  # *User*: 4 May 1990
    # Spelling
    dates: str = ""
    digits: str = ""  # each as `word=digit`
    repeated_digits: str = ""  # each as `word=times`
    at: str = ""
    dot: str = ""
    mail_hosts: str = ""
    top_domains: str = ""  # in its own script
    script: str = ""  # the language's non-Latin letters, as the inside of a regex class
    unspaced: str = ""  # the letters in whose names spaces are ignored; changing this changes pseudonyms


CONTEXT = Vocabulary("context_words", ContextWords)


def written_dates(day: str, months: str, short: str, before_year: str) -> str:
    """A pattern for a day and a month's name. A short month name needs a year too, since it may be another word."""
    year = rf"{before_year}(?:19|20)\d\d"
    full, brief = ("|".join(names.split()) for names in (months, short))
    return rf"[0-3]?\d{day}(?:(?i:{full})(?:{year}|(?![a-z]))|(?i:{brief})\.?{year})"


def has_script(language: str) -> bool:
    return language in CONTEXT.by_language and bool(CONTEXT.by_language[language].script)
