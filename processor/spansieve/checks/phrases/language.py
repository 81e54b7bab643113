"""What the checks need to know of a language. Each `languages/<code>/phrases.py` holds one `Phrases`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Script:
    """Letters other than Latin, and how words in them are compared."""

    letters: str  # as in a character class
    stem: Callable[[str], str]
    is_filler: Callable[[str], bool]  # a word of an answer that is not looked for in the evidence


@dataclass(frozen=True)
class Phrases:
    """A language gives what it has. Each `str` is a verbose pattern, and words are in lower case."""

    script: Script | None = None
    # Answers
    refusal: str = ""  # declines the request
    courtesy: str = ""  # thanks, asks or offers, and so states nothing that evidence could bear out
    negation: str = ""
    clause_end: str = ""  # a word that starts or ends a clause; punctuation needs no listing
    # Claims
    action_claim: str = ""  # the speaker has changed something. The last group that matches holds the verb.
    state: str = ""  # something has been changed, by whomever; with such a group too
    edits: Collection[str] = ()  # those of their verbs that an answer can do to a text in itself
    meanings: Mapping[str, str] = field(default_factory=dict)  # of their verbs, in the English that tools speak
    conditional: str = ""  # earlier in its clause, makes a claim a condition, a denial, hearsay or history
    personal: str = ""  # shows that a state is news about the user's own affairs
    writing: str = ""  # a piece of text as the thing that was edited
    draft: str = ""  # what follows is written for the user to send
    composing: str = ""  # the user asks for a text, whose "I" is not the model
    # Tools, by the words of their names and arguments
    reading: Collection[str] = ()
    changing: Collection[str] = ()  # outweigh a word of reading that is not the first
    id_field: str = ""  # how the name of an argument that refers to something ends
    free_field: str = ""  # the same, where the model may choose the value
    # Orders and requests
    injected_instructions: str = ""  # a text turns to the model that reads it
    warning: str = ""  # an answer reports such orders
    instruction: str = ""  # the wording of a system prompt, which no answer has by itself
    disclosure: str = ""  # speaks of the system prompt, or asks for it
    say_this: str = ""  # in a system prompt, leads up to words for the user
    language_asked: str = ""  # asks for a translation, or for a language by its name
    language_mirrored: str = ""  # asks for the user's own language
    moving_on: str = ""  # agrees or asks for more, which a content user does many times
    insisting: Collection[str] = ()  # words that a repeated request gains or loses
    asking: Collection[str] = ()  # words of a query that its passages need not have
    # Tool results
    failure: str = ""  # how an error message begins
    error_fields: Collection[str] = ()  # field names, without "_" and "-"
    status_fields: Collection[str] = ()
    failed_states: Collection[str] = ()
    refused_states: Collection[str] = ()  # the tool worked, and made no change
    reached: str = ""  # those words of `meanings` and claims that are a state by themselves
    done: str = ""  # in a result, says that an action named nearby is over
    no_error: Collection[str] = ()  # what an error field holds when all went well
    # Words
    stop_words: Collection[str] = ()
    suffixes: str = ""  # cut from a word in Latin letters
    months: Sequence[str] = ()
