"""Facts are what the stages learn from raw text for assembly to use. They stay in the spool and are never exported."""

from collections.abc import Set

import msgspec

from spansieve_model.kind import Kind, Role

REPEATED_REQUESTS, EARLIER_REQUESTS = 3, 10  # `user_repeats` is for the third such request among the latest ones


class ToolCall(msgspec.Struct, array_like=True, frozen=True):
    """Keyed digests, empty where unknown. The fingerprint covers the name and the arguments."""

    id: str = ""
    name: str = ""
    fingerprint: str = ""


class ValueFingerprint(msgspec.Struct, array_like=True, frozen=True, order=True):
    """Identifies one spelling of a masked value, so that it can be found in other spans. It holds no raw text."""

    index_word: str  # a keyed digest of its longest word
    index_word_length: int
    offset: int  # where the index word starts in the value
    digest: str
    length: int
    is_word: bool  # it matches only in the same letter case and as a word of its own
    type: str
    replacement: str


class Facts(msgspec.Struct, omit_defaults=True):
    """Numbers, keyed digests and fixed words, never span text. A new field needs a default, so old spools open."""

    kind: Kind = Kind.OTHER_LLM
    hidden: bool = False  # its content was hashed or dropped
    content: int = 0  # how many content attributes it came with
    fingerprints: list[ValueFingerprint] = msgspec.field(default_factory=list, name="sought")  # its name in the spool
    role: Role = Role.NONE
    response: str = ""  # a digest of the response's id
    call: ToolCall = ToolCall()  # what a tool span ran
    asked: list[ToolCall] = []  # what a model asked for
    faults: list[bool] = []  # which of those had invalid arguments; empty if none had
    tool_failed: bool | None = None  # of a tool span, or of the result that a model call answers
    changed: bool = False  # a tool that changes things succeeded
    unless_changed: str = ""  # the reason for `unbacked_claim`, which is raised if no such tool succeeded
    is_final: bool = False  # a model call or an agent answered and asked for no tool
    session: str = ""  # a digest of a coding agent's session id; the records of a session are assembled together
    if_retrieved: tuple[str, float | None, str | None, str | None] | None = None  # applies if the run retrieved
    if_last: tuple[str, str] | None = None  # a flag and its reason, which apply if the run ends with this call
    hands_over: bool = False  # it runs, or asks for, a tool that brings in a person
    unless_handed_over: str = ""  # the reason for `asks_for_human`, which is raised if no such tool follows
    result: str = ""  # a digest of a tool span's result, or of the results that a model call answers
    error: str = ""  # a digest of the words of its error, or of the failed result that a model call answers
    request: list[str] = []  # a digest of each word of the user's request, if the span has next to no history


def is_same_request(one: Set[str], other: Set[str]) -> bool:
    """Two requests are the same if one has all the words of the other, and at most twice as many words."""
    fewer, more = sorted((one, other), key=len)
    return bool(fewer) and fewer <= more and len(more) <= 2 * len(fewer)
