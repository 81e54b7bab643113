"""Follows a conversation from turn to turn, in messages or in a plain transcript."""

import re
from functools import cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from spansieve.detect.answers.questions import asks, asks_again
from spansieve.detect.answers.replies import answers
from spansieve.detect.answers.topics import Asked
from spansieve.detect.answers.vocabulary import lower
from spansieve.detect.data import Regex, any_of, words
from spansieve.detect.finding import Candidate

ASKER, REPLIER, EITHER = "asker", "replier", "either"
# Roles as libraries write them, in lower case.
ROLES = dict.fromkeys(("assistant", "ai", "model", "agent", "bot", "chatbot", "aimessage", "aimessagechunk"), ASKER)
ROLES |= dict.fromkeys(("user", "human", "customer", "caller", "humanmessage"), REPLIER)
_SPEAKERS = dict.fromkeys(words("askers"), ASKER)
_SPEAKERS |= dict.fromkeys(words("repliers"), REPLIER) | ROLES

_SPEAKER, _ROLE = any_of(_SPEAKERS), any_of(ROLES)
_WHO = rf"(?:(?P<name>{_SPEAKER})|speaker[ _]?\w\w?)(?: ?\([^()\n]{{0,24}}\))?"
_BEFORE_A_COLON = rf"(?:\A|(?<=[\n?.!\]) *>#-])|(?<=\\n)){_WHO}\**[:：]\**"
_TAG = rf"[\[|>](?P<tag>{_ROLE})(?:\]:?|\|>|(?<=>user)\n|(?<=>assistant)\n)"
_REPR = rf"""\b(?P<role>{_ROLE})(?:'>)?['"]?(?:, (?:['"]?content['"]?[:=] ?)?|\(content=)(?P<quote>['"])"""
_TURN_START = Regex(f"{_BEFORE_A_COLON}|{_TAG}|{_REPR}")
_QUOTED = {quote: re.compile(rf"(?:[^{quote}\\]++|\\.)*+") for quote in "'\""}


class Dialogue(NamedTuple):
    """The topics of the open question. This is part of a message's cache key, so it must hold no text."""

    asked: Asked = ()
    is_answered: bool = True

    def after_question(self, message: str) -> "Dialogue":
        asked = asks(message)
        if not self.is_answered:  # the same turn goes on, so add to its question
            asked = tuple(dict.fromkeys(self.asked + asked)) if not asked or "?" not in message else asked
        elif not asked and self.asked and asks_again(message):
            asked = self.asked
        return Dialogue(asked, False) if any(topic.type for topic in asked) else SILENCE

    def after_reply(self) -> "Dialogue":
        return self if self.is_answered else Dialogue(self.asked)


SILENCE = Dialogue()


@cache
def _speaker_marks() -> AhoCorasick:
    speakers = [word for word in _SPEAKERS if len(word) > 2 or not word.isascii()]
    marks = [word + end for word in speakers for end in (":", "：", "**:")] + ["\na:", "ai:", "\nme:"]
    roles = [role + end for role in ROLES for end in ("]", "|>", "'", '", ', "(content=")]
    return AhoCorasick([*marks, *roles, "speaker", ">user\n"])


def may_have_labels(text: str) -> bool:
    return bool(_speaker_marks().find_matches_as_indexes(lower(text)))


def in_transcript(text: str, dialogue: Dialogue) -> tuple[list[Candidate], Dialogue]:
    """The answers in a transcript ("User: ...") or a repr of messages, and the question left open at its end."""
    if not may_have_labels(text):
        return [], dialogue
    marks = list(_TURN_START.finditer(lower(text)))
    found: list[Candidate] = []
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        start, end = mark.end(), following.start() if following else len(text)
        if mark["quote"] and (quoted := _QUOTED[mark["quote"]].match(text, start, end)):
            end = quoted.end()
        speaker = _SPEAKERS.get((mark["name"] or mark["tag"] or mark["role"] or ""), EITHER)
        said = text[start:end].rstrip("<|")
        if speaker != ASKER and dialogue.asked:
            line = said.lstrip().partition("\n")[0]
            start += len(said) - len(said.lstrip())
            found += [each.moved(start + each.start, start + each.end) for each in answers(line, dialogue.asked)]
            dialogue = dialogue.after_reply()
        if speaker != REPLIER:
            dialogue = dialogue.after_question(said.strip())
    return found, dialogue
