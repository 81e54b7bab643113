"""Facts are what the stages learn from raw text for assembly to use. They stay in the spool and are never exported."""

import msgspec

from spansieve_model.kind import Kind, Role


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
    is_final: bool = False  # a model call answered and asked for no tool
    session: str = ""  # a digest of a coding agent's session id; the records of a session are assembled together
    if_retrieved: tuple[str, float | None, str | None, str | None] | None = None  # applies if the run retrieved
