"""Works out which personal values a message asks for."""

import re
from functools import cache

from spansieve.detect.answers.topics import Asked, Topic
from spansieve.detect.answers.vocabulary import PhraseFinder, lower, topic_words
from spansieve.detect.data import words

_TAIL = 800  # a question that awaits a reply is near the end
_SENTENCE = re.compile(r"[^\n]+?(?:[.!?]+(?=\s)|[。！？]|$)", re.MULTILINE)
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d[.)])")
_SHORT = 48
_MOST_TOPICS = 8


@cache
def _topics() -> PhraseFinder:
    return PhraseFinder(topic_words())


@cache
def _finder(part: str) -> PhraseFinder:
    return PhraseFinder({part: sorted(words(part))})


def mentions(text: str) -> list[tuple[int, int, Topic]]:
    """The topics that a text mentions, with their positions. The text must be in lower case."""
    return [(start, end, Topic[name]) for start, end, name in _topics().find(text)]


def asks(message: str) -> Asked:
    text = lower(message[-_TAIL:])
    if not (mentioned := mentions(text)):
        return ()
    asking: list[tuple[int, int]] = []
    in_list = False
    for sentence in _SENTENCE.finditer(text):
        in_list = bool(asking) and (in_list or _LIST_ITEM.match(sentence[0]) is not None)
        if in_list or sentence[0][-1] in "?？:" or len(text) <= _SHORT or any(_finder("requests").find(sentence[0])):
            asking.append(sentence.span())
    topics = [topic for start, _, topic in mentioned if any(low <= start < high for low, high in asking)]
    if not topics:  # mentioning a code is enough to ask for it; a card needs a question too, such as "What is it?"
        topics = [topic for _, _, topic in mentioned if topic is Topic.PIN or (asking and topic is Topic.CARD)]
    return tuple(dict.fromkeys(topics))[:_MOST_TOPICS]


def asks_again(message: str) -> bool:
    return len(message) <= _TAIL and any(_finder("again").find(lower(message)))
