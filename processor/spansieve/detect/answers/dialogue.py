"""Follows a conversation from turn to turn, in messages or in a plain transcript."""

import re
from functools import cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from spansieve.detect.answers.questions import asks, asks_again
from spansieve.detect.answers.replies import answers
from spansieve.detect.answers.topics import Asked
from spansieve.detect.answers.vocabulary import listed, lower
from spansieve.detect.rule import Regex, TextRange, any_of

ASKER, REPLIER, EITHER = "asker", "replier", "either"
# Roles as libraries write them, in lower case.
ROLES = dict.fromkeys(("assistant", "ai", "model", "agent", "bot", "chatbot", "aimessage", "aimessagechunk"), ASKER)
ROLES |= dict.fromkeys(("user", "human", "customer", "caller", "humanmessage"), REPLIER)
_SPEAKERS = dict.fromkeys(listed("askers"), ASKER) | dict.fromkeys(listed("repliers"), REPLIER) | ROLES

_SPEAKER, _ROLE = any_of(" ".join(sorted(_SPEAKERS))), any_of(" ".join(ROLES))
_WHO = rf"(?:(?P<label>{_SPEAKER})|speaker[ _]?\w\w?)(?: ?\([^()\n]{{0,24}}\))?"
_BEFORE_A_COLON = rf"(?:\A|(?<=[\n?.!\]) *>#-])|(?<=\\n)){_WHO}\**[:：]\**"
_TAG = rf"[\[|>](?P<tag>{_ROLE})(?:\]:?|\|>|(?<=>user)\n|(?<=>assistant)\n)"
_REPR = rf"""\b(?P<role>{_ROLE})(?:'>)?['"]?(?:, (?:['"]?content['"]?[:=] ?)?|\(content=)(?P<quote>['"])"""
_LABEL = Regex(f"{_BEFORE_A_COLON}|{_TAG}|{_REPR}")
_QUOTED = {quote: re.compile(rf"(?:[^{quote}\\]++|\\.)*+") for quote in "'\""}


class Dialogue(NamedTuple):
    """What is being asked. A message's result is cached under it, so it holds no text."""

    asked: Asked = ()
    is_answered: bool = True

    def after_question(self, message: str) -> "Dialogue":
        asked = asks(message)
        if not self.is_answered:  # another part of the same turn
            asked = tuple(dict.fromkeys(self.asked + asked)) if not asked or "?" not in message else asked
        elif not asked and self.asked and asks_again(message):
            asked = self.asked
        return Dialogue(asked, False) if any(topic.type for topic in asked) else SILENCE

    def after_reply(self) -> "Dialogue":
        return self if self.is_answered else Dialogue(self.asked)


SILENCE = Dialogue()


@cache
def _label_ends() -> AhoCorasick:
    words = [word.replace("_", " ") for word in _SPEAKERS if len(word) > 2 or not word.isascii()]
    labels = [word + end for word in words for end in (":", "：", "**:")] + ["\na:", "ai:", "\nme:"]
    roles = [role + end for role in ROLES for end in ("]", "|>", "'", '", ', "(content=")]
    return AhoCorasick([*labels, *roles, "speaker", ">user\n"])


def may_have_labels(text: str) -> bool:
    return bool(_label_ends().find_matches_as_indexes(lower(text)))


def in_transcript(text: str, dialogue: Dialogue) -> tuple[list[TextRange], Dialogue]:
    """The answers in a text with its speakers' labels, or in the repr of messages; and what is asked at its end."""
    if not may_have_labels(text):
        return [], dialogue
    labels = list(_LABEL.finditer(lower(text)))
    found: list[TextRange] = []
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        start, end = label.end(), following.start() if following else len(text)
        if label["quote"] and (quoted := _QUOTED[label["quote"]].match(text, start, end)):
            end = quoted.end()
        speaker = _SPEAKERS.get((label["label"] or label["tag"] or label["role"] or "").replace(" ", "_"), EITHER)
        said = text[start:end].rstrip("<|")
        if speaker != ASKER and dialogue.asked:
            line = said.lstrip().partition("\n")[0]
            start += len(said) - len(said.lstrip())
            found += [(start + low, start + high, type) for low, high, type in answers(line, dialogue.asked)]
            dialogue = dialogue.after_reply()
        if speaker != REPLIER:
            dialogue = dialogue.after_question(said.strip())
    return found, dialogue
