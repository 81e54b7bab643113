"""What the stages learn from raw text and assembly needs later. It is stored in the spool and never exported."""

import msgspec

from spansieve_model.kind import Kind, Role


class ToolCall(msgspec.Struct, array_like=True, frozen=True):
    """Keyed digests, empty where unknown. The fingerprint covers the name and the arguments."""

    id: str = ""
    name: str = ""
    fingerprint: str = ""


class ValueFingerprint(msgspec.Struct, array_like=True, frozen=True, order=True):
    """One spelling of a masked value, which other spans of the trace may hold too. No text but the replacement."""

    anchor: str  # a keyed digest of its longest word
    anchor_length: int
    offset: int  # of that word in it
    digest: str
    length: int
    is_word: bool  # it counts only as written and standing alone
    type: str
    replacement: str


class Facts(msgspec.Struct, omit_defaults=True):
    """Numbers, keyed digests and our own words: never a span's text. Give a new field a default, for older spools."""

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
    unless_changed: str = ""  # the reason for `unbacked_claim`, due if no such tool has
    if_retrieved: tuple[str, float | None, str | None, str | None] | None = None  # a verdict, due after a retrieval
