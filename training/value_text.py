"""Texts with their personal values marked by type: generated ones, public ones, and source code."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from spansieve.detect.value_tagger import TYPES
from training.generate import Generator, marked, read_lines, read_phrases
from training.labelled import read_rows
from training.value_makers import Values

DOUBTFUL = -1  # left out of training; 0 is for ordinary text, and TYPES count from 1
MASKED_ELSEWHERE = -2  # ordinary here, but often masked by the time that a text is read again
KINDS = {"password": "SECRET", "strong": "SECRET", "pin": "SECRET", "cvv": "SECRET", "key": "SECRET"}
KINDS |= {"bank": "BANK_ACCOUNT", "phone": "PHONE_NUMBER", "card": "CREDIT_CARD", "id": "ID_NUMBER"}
KINDS |= {"resident": "ID_NUMBER", "dob": "DATE_OF_BIRTH", "user": "USER_ID", "address": "STREET_ADDRESS"}
KINDS |= {"mixed": "SECRET", "line": "STREET_ADDRESS", "plate": "ID_NUMBER"}
CLASSES = {kind: TYPES.index(name) + 1 for kind, name in KINDS.items()}
SHARES = {"password": 5, "pin": 2, "cvv": 0.4, "key": 1, "bank": 4, "phone": 2, "card": 1, "id": 6, "dob": 2, "user": 3}
SHARES |= {"address": 2, "thing": 13, "amount": 4, "date": 3, "tech": 3, "place": 1.5, "zip": 0.7}

_PUBLIC = {"SECRET": "password", "PHONE_NUMBER": "phone", "CREDIT_CARD": "card", "DATE_OF_BIRTH": "dob"}
_PUBLIC |= dict.fromkeys(("BANK_ACCOUNT", "KR_BANK_ACCOUNT", "IBAN_CODE"), "bank") | {"STREET_ADDRESS": "address"}
_PUBLIC |= dict.fromkeys(("ID_NUMBER", "PASSPORT", "US_SSN", "DRIVER_LICENSE", "VEHICLE_ID", "KR_PASSPORT"), "id")
_PUBLIC |= dict.fromkeys(("KR_DRIVER_LICENSE", "KR_HEALTH_INSURANCE", "KR_VEHICLE_PLATE"), "id")
_PUBLIC |= dict.fromkeys(("KR_RRN", "KR_FRN"), "resident")
_UNSURE = {"OTHER", "LAST_DIGITS", "ZIP_CODE", "SECURITY_ANSWER", "KR_BRN", "KR_CORP_REG", "PRESCRIPTION_ID"}
_FIRST_MARK = 0xE010  # a marked value starts with a private character that gives its class
_ENDING = re.compile(r"⟨\|[^⟨⟩]*⟩$")
_PAIRS: tuple[str, ...] = ("{L}: {V}",) * 5
_PAIRS += ("{L} : {V}", "- {L}: {V}", "**{L}:** {V}", "- **{L}**: {V}", "{L}\t{V}", "| {L} | {V} |")
_PAIRS += ("{L} {V}", "{L}\n{V}", "[{L}] {V}", "0. {L}: {V}", "{L} ..... {V}", "■ {L} {V}", "{L}:{V}", "{L} - {V}")
_KEYED = ("{K}={V}", "{K}: {V}", '"{K}": "{V}"', "'{K}': '{V}'", '{K} = "{V}"', "<{K}>{V}</{K}>", '{K}="{V}"')

Text = list[tuple[str, int]]  # pieces, each with its class


class Writer:
    """Fills templates, and sets them among ordinary sentences."""

    def __init__(self, rng: Random, values: Values, code: str, prose: list[str], keep: Callable[[str], bool]) -> None:
        self._rng, self._values, self._prose, self._code = rng, values, prose or [""], code
        self._templates = list(filter(keep, read_lines(f"values-{code}.txt")))
        self._phrases = read_phrases(f"values-{code}-phrases.txt")
        self._english = read_phrases("values-en-phrases.txt")
        self._words = sorted(set(re.findall(r"[a-z]{3,}" if code == "en" else "[가-힣]{2,4}", " ".join(prose)))) or [
            "x"
        ]
        self._frames = [each for each in self._templates if "{V}" in each]
        self._kind = self._label = ""
        slots: dict[str, Callable[[], str]] = {
            "L": lambda: self._label,
            "V": lambda: self._slot(self._kind),
            "K": self._key,
            "label": lambda: rng.choice(self._phrases[f"L_{self._any_kind()}"]),
            "field": lambda: self._field(
                rng.choice(("{L} {V}", "{L}: {V}", "{L} is {V}" if code == "en" else "{L}[은/는] {V}"))
            ),
            "more": self._more,
            "noun": lambda: rng.choice(self._words),
            "pair": lambda: self._field(rng.choice(_KEYED)),
        }
        self._slots = slots | {
            name: (lambda name=name: self._slot(name))
            for name in (*values.names, "address", "Word")
            if name not in self._phrases
        }
        self._generate = Generator(rng, self._phrases, self._slots)

    def __call__(self) -> Text:
        rng = self._rng
        text = self._record() if rng.random() < 0.15 else self._sentence()
        for is_before in (True, False):
            if rng.random() < 0.45:
                other = self._sentence() if rng.random() < 0.4 else [(rng.choice(self._prose), 0)]
                joint = [(rng.choice((" ", " ", ". ", "\n", "\n\n")), 0)]
                text = other + joint + text if is_before else text + joint + other
        return self._restyled(text)

    def value(self, kind: str) -> str:
        name = "postal" if kind == "address" else kind
        local = f"{name}_{self._code}"
        return self._values(local if local in self._values.names else name)

    def _slot(self, kind: str) -> str:
        label = MASKED_ELSEWHERE if kind in ("name", "email") else CLASSES.get(kind)
        return marked(chr(_FIRST_MARK + label) + self.value(kind)) if label else self.value(kind)

    def _more(self) -> str:
        words = re.sub(r"[{}«»]|\d", "", self._rng.choice(self._prose)).split()
        return " ".join(words[self._rng.randrange(len(words) or 1) :][:8])

    def _any_kind(self) -> str:
        return self._rng.choices(list(SHARES), list(SHARES.values()))[0]

    def _choose(self) -> None:
        rng, self._kind = self._rng, self._any_kind()
        self._label = self._generate(rng.choice(self._phrases[f"L_{self._kind}"])).text
        if rng.random() < 0.05:
            self._label = rng.choice([each for each in self._english[f"L_{self._kind}"] if "{" not in each])
        if self._kind not in CLASSES and rng.random() < 0.12:  # so that an unknown label is no evidence
            self._label = rng.choice(self._words)
        if self._label.islower() and rng.random() < 0.3:
            self._label = rng.choice((str.title, str.title, str.capitalize, str.upper))(self._label)

    def _key(self) -> str:
        words = re.findall(r"\w+", self._label.lower()) or ["x"]
        camel = words[0] + "".join(map(str.title, words[1:]))
        return self._rng.choice(("_".join(words), "_".join(words), "_".join(words).upper(), "-".join(words), camel))

    def _field(self, form: str) -> str:
        outer = self._kind, self._label
        self._choose()
        field = form.replace("{K}", self._key()).replace("{L}", self._label).replace("{V}", self._slot(self._kind))
        self._kind, self._label = outer
        return field

    def _sentence(self) -> Text:
        self._choose()
        template = self._rng.choice(self._templates)
        if "{L}" not in template and self._rng.random() < 0.45:  # each frame stands for hundreds of labels
            template = self._rng.choice(self._frames)
        if self._rng.random() < 0.25:  # a value does not always end its sentence
            template = _ENDING.sub("", template) + self._rng.choice((" ", " ", ", ", ". ")) + "{more}"
        return self._filled(template)

    def _record(self) -> Text:
        rng, form = self._rng, self._rng.choice(_PAIRS + _KEYED)
        fields = [self._field(form) for _ in range(rng.randint(2, 5))]
        name = form.replace("{K}", "name").replace("{L}", "Name" if self._code == "en" else "성명")
        fields.insert(rng.randrange(len(fields)), name.replace("{V}", "{name}"))
        return self._filled(rng.choice(("\n", "\n", "\n", ", ", " / ", " ", ",\n  ", "; ")).join(fields))

    def _filled(self, template: str) -> Text:
        made, text, done = self._generate(template), [], 0
        for start, end in made.names:
            text += [(made.text[done:start], 0), (made.text[start + 1 : end], ord(made.text[start]) - _FIRST_MARK)]
            done = end
        return [(re.sub("  +", " ", piece), label) for piece, label in [*text, (made.text[done:], 0)]]

    def _restyled(self, text: Text) -> Text:
        rng, draw = self._rng, self._rng.random()
        if self._code == "ko":
            share = 1 if draw < 0.12 else 0.4 if draw < 0.3 else 0
            spaces = re.compile(r"(?<=[가-힣]) | (?=[가-힣])")
            return [(spaces.sub(lambda _: "" if rng.random() < share else " ", piece), label) for piece, label in text]
        if draw < 0.18:
            change = str.lower if draw < 0.15 else str.upper
            return [(piece if label == CLASSES["password"] else change(piece), label) for piece, label in text]
        if draw < 0.6:
            return [(text[0][0][:1].upper() + text[0][0][1:], text[0][1]), *text[1:]]
        return text


def with_masks(rng: Random, text: Text) -> Text:
    """The text as it is read a second time, with most or all of its values masked."""
    share = rng.choice((0.6, 1))
    return [
        ("\x1a" * rng.randint(4, 30), 0) if label not in (0, DOUBTFUL) and rng.random() < share else (piece, label)
        for piece, label in text
    ]


def with_other_values(text: Text, writer: Writer) -> Text:
    """Public sets repeat a few forms of each value."""
    kinds = {CLASSES[kind]: kind for kind in ("bank", "phone", "card", "dob", "address")}
    return [(writer.value(kinds[label]) if label in kinds else piece, label) for piece, label in text]


def read_public(path: Path) -> Iterator[Text]:
    """A message of a conversation comes after the one before it, which is context only."""
    for row in read_rows(path):
        before: Text = []
        for message in row.get("messages", [row]):
            whole, text, done = message.get("text") or message.get("content") or "", [], 0
            spans = sorted(message.get("spans", []), key=lambda span: span["start"])
            has_street = any(span["type"] == "STREET_ADDRESS" for span in spans)
            for span in (span for span in spans if span["start"] >= done):
                kind = span["type"]
                label = (
                    MASKED_ELSEWHERE if kind in ("PERSON", "EMAIL_ADDRESS") else CLASSES.get(_PUBLIC.get(kind, ""), 0)
                )
                label = DOUBTFUL if kind in _UNSURE or (kind == "LOCATION" and has_street) else label
                gap = whole[done : span["start"]]
                text += [
                    (gap, DOUBTFUL if len(gap) < 3 and has_street else 0),
                    (whole[span["start"] : span["end"]], label),
                ]
                done = span["end"]
            yield [*before, *text, (whole[done:], 0)]
            before = [(whole + "\n", DOUBTFUL)]
