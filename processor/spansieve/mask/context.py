"""Works out who said a text. It goes by common field names, because apps also write messages in their own shapes."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from opentelemetry.proto.common.v1.common_pb2 import KeyValue

from spansieve.detect.answers.dialogue import ASKER, REPLIER, ROLES, SILENCE, Dialogue
from spansieve.normalise.dialects import names
from spansieve.normalise.events import EVENT_NAME
from spansieve.normalise.mapping import Use
from spansieve_model.json_lexer import Container, Leaf, Lexed


class Context(NamedTuple):
    """The context from earlier texts. A segment's result depends only on this context, its text and its field."""

    dialogue: Dialogue = SILENCE
    columns: tuple[str, ...] = ()  # the column names of a preceding SQL query, whose result may follow
    speaker: str = ""


NO_CONTEXT = Context()
ROLE_KEYS = frozenset({"role", "type", "sender", "speaker", "author", "from", "source"})
_SAID = frozenset(
    "content contents parts text message msg body value utterance transcript prompt response".split()  # noqa: SIM905
)
_WRAPPERS = _SAID | {None, "kwargs", "data"}
_BY_KEY = ROLES | {"question": ASKER, "answer": REPLIER, "model": ""}
_NOT_SAID = re.compile("tool|function|reasoning|thinking|system|developer")
_EVENT = re.compile(rf"(?:^|[._ ])(?:(user|human)|assistant|choice|{'|'.join(names(Use.ASSISTANT_EVENT))})(?:[._ ]|$)")
_FLAT = re.compile(
    r"(.{1,80}?)\.(\d{1,6})\.(?:message\.)?(role|content|(?:contents|parts)\.\d+\.[\w.]*(?:text|content))"
)


def speaker_of(role: str) -> str | None:
    """The speaker for a role. Empty for text that nobody said, such as a tool's result. None if it is not a role."""
    return _speaker_of(role) if len(role) <= 32 else None


@lru_cache(maxsize=256)
def _speaker_of(role: str) -> str | None:
    role = role.lower().removeprefix("messagerole.")
    return ROLES.get(role, "" if _NOT_SAID.search(role) else None)


def of_event(name: str, pairs: Sequence[KeyValue]) -> str:
    """The speaker of a span's event or a log record."""
    name = name or next((pair.value.string_value for pair in pairs if pair.key == EVENT_NAME), "")
    return of_members(pairs, _of_name(name[:80]))


@lru_cache(maxsize=1024)
def _of_name(name: str) -> str:
    match = _EVENT.search(name)
    return "" if not match else REPLIER if match[1] else ASKER


def is_answer(role: str, keys: Sequence[str]) -> bool:
    """Whether a model wrote the message with these keys. Gemini CLI gives its answers the role `system`."""
    return speaker_of(role) == ASKER or "finish_reason" in keys


def is_said(key: str) -> bool:
    return not key or key.rpartition(".")[2] in _SAID


def passes_on(key: str | None) -> bool:
    """Whether a message's speaker is also that of the container under this key."""
    return key in _WRAPPERS


def flat(key: str) -> tuple[tuple[str, int], bool] | None:
    """For `llm.input_messages.3.message.role` and the like: the message, and whether this is its role."""
    match = _FLAT.fullmatch(key)
    return ((match[1], int(match[2])), match[3] == "role") if match else None


def of_members(pairs: Iterable[KeyValue], outer: str) -> str:
    """The speaker of a map or an event, if one of its members is a role."""
    roles = (speaker_of(pair.value.string_value) for pair in pairs if pair.key in ROLE_KEYS)
    return next((speaker for speaker in roles if speaker is not None), outer)


def of_leaves(lexed: Lexed, outer: str) -> dict[int, str]:
    """The speaker of each leaf that has one, by its start. `outer` is the speaker of the whole text."""
    roles: dict[Container, str] = {}
    role_starts, said = set(), {}
    previous: Leaf | None = None
    for leaf in lexed.leaves:
        if (holder := _holder(leaf, previous)) and (speaker := speaker_of(leaf.text)) is not None:
            roles[holder] = speaker if leaf.key == "role" else roles.get(holder, speaker)
            role_starts.add(leaf.start)
        elif leaf.key in _BY_KEY:
            said[leaf.start] = _BY_KEY[leaf.key]
        previous = leaf
    if not (outer or any(roles.values())):
        return said
    speakers: dict[Container | None, str] = {None: outer}
    for container in lexed.containers:
        speakers[container] = roles.get(container, speakers[container.outer] if container.key in _WRAPPERS else "")
    for leaf in lexed.leaves:
        if (leaf.key is None or leaf.key in _SAID) and leaf.start not in role_starts:
            said[leaf.start] = speakers[leaf.container]
    return said


def _holder(leaf: Leaf, previous: Leaf | None) -> Container | None:
    """The message whose role this leaf may name, as in `{"role": X}`, LangChain's `{"id": [X]}` or `[X, "Hi"]`."""
    container = leaf.container
    if leaf.key is not None:
        return container if leaf.key in ROLE_KEYS else None
    if container.key == "id":
        return container.outer
    opens_list = container.outer and not container.key and not (previous and previous.container is container)
    return container if opens_list else None
