"""Generated English text, and the people in it."""

from collections.abc import Callable, Iterator
from random import Random

from faker import Faker

from training import word_lists
from training.english_lexicon import Words
from training.generate import Generator, common_slots, marked, read_lines, read_phrases
from training.labelled import Labelled

Keep = Callable[[str], bool]

_PARTICLES = ("van", "de", "von", "van der", "da", "bin", "del", "De", "Van", "de la", "Al", "di")
_FOREIGN = ("de_DE", "fr_FR", "es_ES", "it_IT", "nl_BE", "pl_PL", "da_DK", "la", "az_AZ", "cs_CZ", "vi_VN")
_LANGUAGES = "English Spanish French German Korean Japanese Italian Thai Mexican Indian Chinese Greek Dutch Arabic"


class People:
    """Draws names from Faker and the lexicon, and makes some up, so that the tagger cannot memorise a list."""

    def __init__(self, rng: Random, words: Words, keep: Keep, from_chats: list[str]) -> None:
        self._rng = rng
        unlisted = ~words.listed & (words.capitalised > 0.3)
        lists = dict(word_lists.people())
        lists["lexicon"] = tuple(
            [word.title() for word in words.where(unlisted & (words.kinds[kind] > 0.55))]
            for kind in ("given", "family")
        )
        known = words.where(unlisted & (words.kinds["somebody"] > 0.75) & (words.shouted < 0), 0, 80_000)
        lists["known"] = ([word.title() for word in known],) * 2
        typed = {word for name in from_chats for word in name.split() if word.isalpha() and len(word) > 2}
        lists["chats"] = ([word.title() for word in sorted(typed - set(words.where(words.capitalised < 0.2)))],) * 2
        self._lists = {key: [list(filter(keep, each)) or each for each in pair] for key, pair in lists.items()}
        self._locales = [
            *lists,
            *["en_US"] * 22,
            *["en", "lexicon", "known", "en_GB"] * 7,
            *["ko", "zh_CN", "en_IN", "chats"] * 2,
        ]
        self._ordinary = [word.title() for word in words.where(words.listed & (words.capitalised < 0), 200, 30_000)]

    def part(self, which: int, locale: str | None = None) -> str:
        names = self._lists[locale or self._rng.choice(self._locales)][which]
        name, other, luck = self._rng.choice(names), self._rng.choice(names), self._rng.random()
        if luck < 0.08 and len(name) > 4:
            return name[: len(name) // 2 + 1] + other[len(other) // 2 :].lower()
        if luck < 0.12 and "-" not in name + other:
            return f"{name}-{other}"
        return self._rng.choice(self._ordinary) if luck < 0.14 and which else name

    def whole(self) -> str:
        locale = self._rng.choice(self._locales)
        given = self.part(0, locale)
        family = self.part(1, locale if self._rng.random() < 0.6 else None)
        initial = self.part(0)[0]
        forms = {
            f"{given} {family}": 76,
            f"{given} {self.part(0, locale)} {family}": 5,
            f"{given} {family} {self.part(1, locale)}": 2,
            f"{given} {initial}. {family}": 5,
            f"{given} {initial} {family}": 2,
            f"{initial}. {family}": 2,
            f"{given} {initial}.": 1,
            f"{family} {given}": 40 if locale[:2] in ("ko", "zh", "vi", "ja", "hu") else 1,
            f"{given} {self._rng.choice(_PARTICLES)} {family}": 3,
        }
        return self._rng.choices(list(forms), list(forms.values()))[0]

    def like(self, name: str) -> str:
        other = self.whole() if " " in name else self.part(self._rng.randrange(2))
        return other.lower() if name.islower() else other

    def short(self) -> str:
        """A given name, a family name or a whole name, as when a person is mentioned in passing."""
        return self._rng.choice((self.part(0), self.part(0), self.part(1), self.whole()))

    def cased(self, name: str) -> str:
        return marked(self._rng.choices((name, name.lower(), name.upper()), (92, 5, 3))[0])


def generated(rng: Random, words: Words, people: People, keep: Keep) -> Iterator[Labelled]:
    phrases = read_phrases("english-phrases.txt")
    generator = Generator(rng, phrases | word_lists.places(), _slots(rng, words, people, phrases))
    templates = list(filter(keep, read_lines("english.txt") + read_lines("english-technical.txt")))
    while True:
        text = generator(rng.choice(templates))
        while rng.random() < 0.3:
            text += Labelled(rng.choice((" ", "\n", "\n\n"))) + generator(rng.choice(templates))
        yield any_case(rng, text)


def any_case(rng: Random, text: Labelled) -> Labelled:
    return text.recased(rng.choices((str, str.lower, str.upper), (84, 12, 4))[0])


def mistyped(rng: Random, word: str) -> str:
    at = rng.randrange(1, len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    slips = (tail, letter * rng.randint(2, 5) + tail, tail[:1] + letter + tail[1:], rng.choice(word) + tail)
    return head + rng.choice(slips)


def _slots(rng: Random, words: Words, people: People, phrases: dict[str, list[str]]) -> dict[str, Callable[[], str]]:
    def one_of(choices: list[str], change: Callable[[str], str] = str) -> Callable[[], str]:
        return lambda: change(rng.choice(choices))

    def mix(*weighted: tuple[int, Callable[[], str]]) -> Callable[[], str]:
        return lambda: rng.choices([make for _, make in weighted], [weight for weight, _ in weighted])[0]()

    def coined() -> str:
        first, second = rng.choice(ordinary), rng.choice(ordinary)
        ending = rng.choice(("ly", "ify", "io", "ix", "ex", "ora", "tech", "hub", "ium", "eon", "os", "r", "db"))
        return rng.choice((first + second, first[:5] + ending, first[:4] + second[-4:])).title()

    def camel() -> str:
        return "".join(rng.choice(common).title() for _ in range(2))

    Faker.seed(0)
    fake, foreign = Faker("en_US"), [Faker(locale) for locale in _FOREIGN]
    person = words.kinds["given"] + words.kinds["family"]
    plain = (words.capitalised < -0.2) & (~words.listed | (words.capitalised < -1))
    common, ordinary = words.where(plain, 300, 5000), words.where(plain, 300, 15_000)
    odd = words.where((words.capitalised < 0.2) & ~words.listed, 15_000)
    not_people = (person < 0.25) & (words.kinds["somebody"] < 0.4) & ~words.listed
    brands = words.where((words.capitalised > 0) & not_people & (words.kinds["place"] < 0.4), 1000)
    acronyms = [word for word in words.where(words.shouted > 0, 0, 60_000) if len(word) < 6]
    unmistakable = set(words.where(~words.listed & (words.capitalised < 0), 0, 15_000))
    terms = [word for word in words.technical if word not in unmistakable]
    eponym = one_of(list(word_lists.people()["en_US"][1]))
    parts = [mix((1, lambda at=at: people.cased(people.part(at)))) for at in (0, 1)]
    name = mix((1, lambda: people.cased(people.whole())))
    thing = mix((3, one_of(common, str.title)), (2, one_of(ordinary, str.title)), (1, one_of(odd, str.title)))
    tool = mix((6, one_of(phrases["software"])), (3, one_of(word_lists.software())), (2, coined), (1, camel))
    tool = mix((5, tool), (1, one_of(words.coinages, str.title)))
    return common_slots(rng) | {
        "name": name,
        "given": parts[0],
        "family": parts[1],
        "who": mix((5, name), (5, parts[0]), (1, parts[1])),
        "formal": lambda: rng.choice((str, str.upper))(f"{marked(people.part(1))}, {marked(people.part(0))}"),
        "slashed": lambda: marked(f"{people.part(1)}/{people.part(0)}".upper()),
        "Thing": thing,
        "noun": mix(
            (12, one_of(common)), (1, one_of(words.where(words.listed & (words.capitalised < -0.2), 300, 15_000)))
        ),
        "term": one_of(terms),
        "lower": one_of(ordinary),
        "odd": mix((3, one_of(odd)), (2, lambda: coined().lower()), (1, lambda: tool().lower())),
        "coined": mix((3, coined), (1, camel)),
        "brand": mix((4, one_of(brands[:1500], str.title)), (3, one_of(brands, str.title)), (1, coined)),
        "acronym": mix((1, one_of(acronyms[:600], str.upper)), (1, one_of(acronyms, str.upper))),
        "typo": lambda: mistyped(rng, rng.choice(common)),
        "eponym": eponym,
        "tool": mix((12, tool), (1, eponym), (1, lambda: people.part(0, "en_US"))),
        "pkg": mix((3, lambda: tool().lower().replace(" ", "-")), (2, one_of(words.coinages)), (1, one_of(common))),
        "Class": mix((3, camel), (2, thing), (1, one_of(words.coinages, str.title))),
        "persona": lambda: people.part(0, rng.choice(("en_US", None))),
        "model": one_of(word_lists.models()),
        "language": one_of(_LANGUAGES.split()),
        "job": lambda: fake.job().split(",")[0].split("(")[0].strip().lower(),
        "Job": lambda: fake.job().split(",")[0].title(),
        "street": mix((2, fake.street_address), (1, lambda: f"{rng.randint(1, 999)} {thing()} {fake.street_suffix()}")),
        "phone": fake.phone_number,
        "date": lambda: fake.date(rng.choice(("%Y-%m-%d", "%B %d, %Y", "%m/%d/%Y", "%d %b")), 1_800_000_000),
        "money": lambda: f"${rng.randint(1, 999)}.{rng.randint(10, 99)}",
        "ident": lambda: f"{rng.choice(common)}{rng.choice('__.')}{rng.choice(common)}",
        "Error": lambda: f"{rng.choice(common).title()}{rng.choice(('Error', 'Exception'))}",
        "foreign": lambda: rng.choice(foreign).sentence(8),
    }
