"""Invented values for the value tagger's templates. Digits are all 0, since the tagger sees only where they stand."""

import re
from collections.abc import Callable
from datetime import date
from random import Random
from string import ascii_letters, ascii_lowercase, ascii_uppercase

from faker import Faker

from training.generate import read_phrases

Maker = Callable[[], str]
# Not it_IT: Faker takes its cities from a set, whose order changes with each run.
LOCALES = "en_US " * 8 + "en_GB en_GB en_CA en_AU en_IN en_NZ en_IE de_DE fr_FR es_ES nl_NL pt_BR sv_SE pl_PL"
_CLASSES = {"A": ascii_uppercase, "a": ascii_lowercase, "x": ascii_uppercase + "0" * 10, "h": "abcdef" + "0" * 10}
_CLASSES |= {"m": ascii_letters + "0" * 10, "s": "!!!@@##$$%&*^?_-+.", "k": "가나다라마거너더러머버서어고노도로하허호"}
_PART = re.compile(r"\{(\w+)\}|~([a-zA])(?:(\d+)(?:,(\d+))?)?;?|⟨([^⟩]*)⟩")


class Values:
    """Makes values from the forms in text/value-forms.txt."""

    def __init__(self, rng: Random, words: list[str], pool: int) -> None:
        self._rng, self._forms = rng, read_phrases("value-forms.txt")
        fakers = {locale: Faker(locale) for locale in [*LOCALES.split(), "ko_KR"]}
        for faker in fakers.values():
            faker.seed_instance(rng.getrandbits(32))
        us, korea = fakers["en_US"], fakers["ko_KR"]

        def abroad(method: str) -> Maker:
            return lambda: getattr(fakers[rng.choice(LOCALES.split())], method)()

        makers: dict[str, Maker] = {
            **{name: abroad(name) for name in ("street_address", "address", "phone_number", "iban", "bban", "ssn")},
            **{name: abroad(name) for name in ("name", "city", "last_name", "user_name", "postcode", "license_plate")},
            **{name: getattr(us, name) for name in ("first_name", "company", "job", "state", "state_abbr", "country")},
            **{name: getattr(us, name) for name in ("email", "street_suffix", "file_name", "word")},
            **{f"ko_{name}": getattr(korea, name) for name in ("name", "road_name", "town", "city", "borough")},
            "ko_building": korea.building_name,
        }
        self._forms |= {name: [make() for _ in range(pool)] for name, make in makers.items()}
        self._forms["word"] += rng.choices(words, k=pool) if words else []
        self.names = tuple(self._forms)

    def __call__(self, name: str) -> str:
        if name.istitle():
            return self(name.lower()).capitalize()
        if name == "month":
            return date(2000, self._rng.randint(1, 12), 1).strftime(self._rng.choice(("%B", "%B", "%b")))
        if name.endswith("_low"):
            return re.sub(r"\W", "", self(name.removesuffix("_low")).lower())
        if name == "leet":
            return "".join(
                self._rng.choice((c, {"a": "@", "s": "$"}.get(c, "0" if c in "eio" else c))) for c in self("Word")
            )
        return _PART.sub(self._part, self._rng.choice(self._forms[name]))

    def _part(self, match: re.Match[str]) -> str:
        name, kind, least, most, choices = match.groups()
        if name:
            return self(name)
        if not kind:
            return _PART.sub(self._part, self._rng.choice(choices.split("|")))
        count = self._rng.randint(int(least or 1), int(most or least or 1))
        return "".join(self._rng.choices(_CLASSES.get(kind, "0"), k=count))
