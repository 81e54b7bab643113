"""The type that each language's `fields.py` fills in. Lists are space-separated; case, accents and `_` are ignored."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class FieldWords:
    names: Mapping[str, str]  # field names, under the name that their kind has in `kinds.py`
    other_names: str = ""  # keys that end like a field name but mean something else, such as `pagetoken`
    excluded_keywords: str = ""  # words that make a number non-personal, such as "order" or "amount"
    excluded_with_id: str = ""  # words that are excluded keywords only before "id", as in `message id`
    number_words: str = ""  # words that may follow an excluded keyword, as in "order *number*"
    fillers: str = ""  # last words that add nothing to a field's name
    personal: str = ""  # fields that only a person has, which make a bare `name` beside them a person's
    impersonal: str = ""  # fields that a person does not have, such as `price`
    # Words in values, in lower case and with their accents.
    nothing: str = ""  # whole values that mean "no value", such as "n/a"
    not_in_names: str = ""
    name_particles: str = ""
    in_messages: str = ""  # words that distinguish an error message from a passphrase
    # Patterns for values.
    stand_in: str = ""  # a whole value that stands in for the real one, such as `your_key_here`
    not_a_name: str = ""  # a value that contains this is not a name
    phrase: str = ""  # a value that contains this is a phrase, not just a thing's name
    sentence_start: str = ""
    property: str = ""  # a word that describes a password rather than being one, such as "expired"
    # Only for a language with a `script` in its `context_words.py`, where no space or capital marks a value's end.
    name: str = ""  # a whole value that is like a person's name
    bare_name: str = ""  # an unquoted name after a field name, up to its end
    address: str = ""  # a street address, up to its end


def pairs(firsts: str, lasts: str) -> str:
    """Every combination: `pairs("first last", "name")` gives `firstname lastname`."""
    return "".join(f" {first}{last} " for first in firsts.split() for last in lasts.split())
