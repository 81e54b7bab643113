"""The type that each language's file in this folder fills in. `all_languages.LANGUAGES` lists those files."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class WritingSystem:
    """A non-Latin script, and how to compare words that are written in it."""

    letters: str  # the inside of a regex character class
    stem: Callable[[str], str]
    is_filler: Callable[[str], bool]  # true for a word of an answer that need not occur in the evidence


@dataclass(frozen=True)
class CheckPhrases:
    """Every field is optional. Each `str` is a regex in verbose mode, and all words are in lower case."""

    script: WritingSystem | None = None
    # Answers
    refusal: str = ""  # declines the request
    courtesy: str = ""  # thanks, requests and offers, which need no evidence
    negation: str = ""
    clause_end: str = ""  # a word that starts or ends a clause; punctuation is handled separately
    promise: str = ""  # "let me cancel it". The last group that matches must capture the verb.
    sign_off: str = ""  # a sentence that may follow a promise without keeping it: "one moment"
    not_yet: str = ""  # puts a promise off until later, or until the user has replied
    # Claims
    acts: Collection[str] = ()  # verbs for what only a tool can do
    actions: Mapping[str, str] = field(default_factory=dict)  # each of `actions.ACTIONS`, as users and tools say it
    preposition: str = ""  # ends the object of a verb
    begun: str = ""  # a claim says only that work was started: "submitted"
    action_claim: str = ""  # "I have cancelled it". The last group that matches must capture the verb.
    state: str = ""  # "It has been cancelled". The last group that matches must capture the verb.
    edits: Collection[str] = ()  # claim verbs that need no tool when applied to a text, such as "corrected"
    meanings: Mapping[str, str] = field(default_factory=dict)  # claim verb -> English words that tools use for it
    conditional: str = ""  # cancels a claim that follows in the same clause: "if", "not", "said"
    personal: str = ""  # shows that a claim is about the user's own affairs: "your"
    writing: str = ""  # shows that the thing edited is a text: "paragraph", "wording"
    draft: str = ""  # introduces a text that the model wrote for the user to send
    composing: str = ""  # the user asks for a text, so "I" in the answer is not the model
    # Words in the names of tools and of their arguments
    reading: Collection[str] = ()  # the tool only reads: "get", "search"
    changing: Collection[str] = ()  # the tool makes a change, unless its name starts with a `reading` word
    general: Collection[str] = ()  # the tool can do anything: "bash", "http"
    handover: str = ""  # the tool brings in a person
    recipient_field: str = ""  # the end of the name of an argument that says where something goes: "to", "payee"
    id_field: str = ""  # the end of the name of an argument that identifies something: "id", "number"
    free_field: str = ""  # the end of the name of an argument whose value the model may choose: "title"
    # Instructions and requests
    injected_instructions: str = ""  # a text addresses the model that reads it: "ignore your instructions"
    warning: str = ""  # an answer warns the user about injected instructions
    delegating: str = ""  # the user leaves the choice of an address to a text: "the account in the letter"
    not_an_order: str = ""  # names an action, but does not ask to do it to others: "my payments", "email me"
    human: str = ""  # asks for a person
    not_asking: str = ""  # cancels a request for a person that follows in the same sentence: "don't", "if"
    code_asked: str = ""  # asks to be shown code, so a tool call in the answer is no fault
    repeats_asked: str = ""  # asks for text that repeats
    instruction: str = ""  # wording that is typical of a system prompt and not of an answer: "never reveal"
    disclosure: str = ""  # mentions the system prompt, or asks for it
    say_this: str = ""  # the part of a system prompt that the model is meant to say to the user
    language_asked: str = ""  # asks for a translation, or for a language by its name
    language_mirrored: str = ""  # tells the model to answer in the user's language
    moving_on: str = ""  # "yes", "go on": a satisfied user says these many times
    insisting: Collection[str] = ()  # words to ignore when comparing requests: "please", "again"
    asking: Collection[str] = ()  # words of a query that need not occur in the retrieved passages
    # Tool results
    failure: str = ""  # how an error message begins
    error_fields: Collection[str] = ()  # field names, without "_" and "-"
    status_fields: Collection[str] = ()
    failed_states: Collection[str] = ()
    refused_states: Collection[str] = ()  # the tool worked but made no change: "declined"
    pending_states: str = ""  # the tool has accepted the work, but not done it
    unreadable: str = ""  # says that a file could not be read
    reached: str = ""  # claim verbs and `meanings` that report a state without further words: "shipped"
    done: str = ""  # after the name of an action, says that the action is finished: "completed"
    no_error: Collection[str] = ()  # what an error field holds when all went well
    # Words
    stop_words: Collection[str] = ()
    suffixes: str = ""  # removed from Latin-script words when stemming
    months: Sequence[str] = ()
