"""Finds the values in a reply that the preceding question asked for."""

from collections.abc import Iterator

from spansieve.detect.answers import numbers, words
from spansieve.detect.answers.questions import mentions
from spansieve.detect.answers.topics import Asked, Topic
from spansieve.detect.answers.vocabulary import lower
from spansieve.detect.data import FILLER
from spansieve.detect.decoding import decode
from spansieve.detect.finding import Candidate
from spansieve_model.placeholders import BRACKETED

_HEAD = 1000  # an answer comes early in a reply
_TYPED = (Topic.PASSWORD, Topic.USER_ID)
_WORDS = (Topic.NAME, Topic.SECURITY_ANSWER, *_TYPED)


def answers(reply: str, asked: Asked) -> list[Candidate]:
    """The ranges of the answers, sorted and disjoint."""
    reply = reply[:_HEAD]
    if not asked and not any(topic is Topic.PIN for _, _, topic in mentions(lower(reply))):
        return []
    decoded = decode(reply)
    # A topic that already has a placeholder is answered, so a second pass must not mask another value for it.
    given = " ".join(BRACKETED.findall(reply))
    if given and Topic.OTHER in asked:
        asked = tuple(topic for topic in asked if not topic.digits)
    asked = tuple(topic for topic in asked if not topic.type or f"<{topic.type}" not in given)
    reading = _Reading(BRACKETED.sub(lambda match: FILLER * len(match[0]), decoded.text))
    found = [reading.take(value) for value in _ranges(reading, asked, given) if value]
    return sorted(each.moved(*decoded.original(each.start, each.end)) for each in found)


class _Reading:
    """A reply in which each value is blanked out once it is found, so that no other topic can claim it."""

    def __init__(self, reply: str) -> None:
        self.reply, self.text = reply, lower(reply)

    def take(self, value: Candidate) -> Candidate:
        start, end = value[:2]
        self.reply = self.reply[:start] + FILLER * (end - start) + self.reply[end:]
        self.text = lower(self.reply)
        return value


def _ranges(reading: _Reading, asked: Asked, given: str) -> Iterator[Candidate | None]:
    mentioned = mentions(reading.text)
    open_topics = [topic for topic in asked if topic in _WORDS]
    if Topic.BIRTH in asked:
        found = list(numbers.dates(reading.text, asked, mentioned))
        asked = tuple(topic for topic in asked if topic is not Topic.BIRTH) or asked if found else asked
        yield from found
    if typed := [topic for topic in asked if topic in _TYPED]:
        tokens = list(words.typed(reading.reply, typed[-1]))
        if len(tokens) == len(typed):
            tokens = [topic.answer(*token[:2]) for token, topic in zip(tokens, typed, strict=True)]
        open_topics = [topic for topic in open_topics if all(topic.type != token.type for token in tokens)]
        yield from tokens
    if Topic.ADDRESS in asked and not any(topic is Topic.NAME or topic.digits for topic in asked):
        yield words.address(reading.text)
    if Topic.POSTCODE in asked and not any(topic is not Topic.POSTCODE and topic.digits for topic in asked):
        yield words.postcode(reading.text)
    for value in list(numbers.numbers(reading.reply, reading.text, asked, mentioned)):
        open_topics = [topic for topic in open_topics if topic.type != value.type]
        yield value
    for _, end, topic in mentioned if asked else ():
        if topic is Topic.SECURITY_ANSWER and f"<{topic.type}" not in given:
            open_topics = [each for each in open_topics if each is not topic]
            yield words.phrase(reading.reply, reading.text, topic, end)
    for topic in open_topics:
        yield words.phrase(reading.reply, reading.text, topic)
