"""Passwords, PINs, keys and user ids that someone gives in a sentence."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from spansieve.detect import rule
from spansieve.detect.fields import values
from spansieve.detect.finding import SECRET, USER_ID
from spansieve.detect.languages import Vocabulary
from spansieve.detect.recognisers.context import context_words
from spansieve.detect.rule import FILLER, QUOTES, Match, Matcher, Regex, TextRange, any_of, value_of

VALUE = rf"(?P<value>(?:(?![{QUOTES}{FILLER}])[!-~]){{3,}}(?<![.,;:)*]))"
_PIN = r"(?P<value>\d{3} \d{3}|\d{3,8})\b(?![.,-]\d)"
_ID = rf"[ :(*]{{0,4}}(?P<quote>[{QUOTES}])?@?\b(?P<value>\w[\w.-]{{1,63}}+(?<![.-])|\w[\w-]{{1,63}}+)(?![@(])"
_VALUE_FIRST = rf"(?<![!-~])[{QUOTES}]?(?P<value>(?:(?![{QUOTES}])[!-~]){{6,64}}+)[{QUOTES}]?"
_IN_BRACKETS = r"(?P<value>[!-'*-~]{6,64})\)"
_NAME_AND_PASSWORD = rf"[\w.@+-]{{2,64}}(?: / |[:/])(?!/){VALUE}"
_ENDS_CLAUSE = Regex(r"[.,]?\s*$|[.,]\s|\n")
_REACH = 48


@dataclass(frozen=True)
class SecretWords:
    """The type that each language's `secrets.py` fills in. Word lists have the syntax of `any_of`."""

    password: str = ""  # context words that come before a password
    key: str = ""
    pin: str = ""
    links: str = ""  # up to five of these may stand between the context word and its value: "has been set to"
    spaced: bool = True  # whether the links have spaces around them
    whose: str = ""  # a pattern for the text before the links: "for the staging box"
    mine: str = ""  # words before a context word: "my"
    is_word_password: Callable[[Match], object] = lambda _: False  # is X the password in "my password is X"?
    near: str = ""  # context words that make any strong password nearby on their line a secret
    login: str = ""  # context words for a user name with its password: "admin / hunter2"
    login_link: str = ""  # a pattern for the text between those words and the user name
    called_a_password: str = ""  # a pattern, also used as a prefilter, for text after the value: "is my password"
    user_id: str = ""  # context words that come before a user id
    user_id_mine: str = ""  # a pattern for the word before the context word
    user_id_link: str = ""  # a pattern for the text after the context word
    user_id_end: str = ""  # a pattern for the end of a clause without punctuation
    not_a_user_id: str = ""  # a pattern for the ending of a word that is not an id: "my username is lock*ed*"
    own: tuple[Matcher, ...] = ()


_SECRETS = Vocabulary("secrets", SecretWords)


def word_password_check(verbs: str, states: str) -> Callable[[Match], bool]:
    """Builds a test that the word follows one of the verbs, ends the clause, and is not a state such as "wrong"."""

    def is_given(match: Match) -> bool:
        is_value = (match["link"] or "").strip(" :") in verbs.split() and match["value"].lower() not in states.split()
        return is_value and bool(_ENDS_CLAUSE.match(match.string, match.end("value")))

    return is_given


def _is_password(words: SecretWords, match: Match) -> bool:
    value = match["value"]
    if values.is_empty(value) or len(value) < 4:
        return False
    if match["quote"] == "`" and "\n" in match.string[match.start() : match.start("value")]:
        return values.is_like_password(value)  # otherwise it is the next command in a manual
    if match["quote"]:
        return bool(match["link"] or match["quote"] in "'′") or not value.isalpha()
    if values.PROPERTY.fullmatch(value) or values.is_code(value):
        return False
    if value.isalpha() and (value[1:].islower() or value.isupper()):
        return bool(match["mine"] and words.is_word_password(match))
    return bool(match["link"]) or any(map(str.isdigit, value))


def _is_key(match: Match) -> bool:
    value = match["value"]
    return len(value) >= 12 and values.is_like_token(value) and not (values.is_empty(value) or values.is_code(value))


def _is_named(match: Match) -> bool:
    return values.is_like_password(match["value"]) and not values.PROPERTY.fullmatch(match["value"])


def _read_near(match: Match) -> Iterator[TextRange]:
    text, (start, end) = match.string, match.span()
    low = max(0, start - _REACH, text.rfind("\n", max(0, start - _REACH), start))
    for near in values.STRONG_PASSWORD.finditer(text, low, end + _REACH + 40):
        is_near = near.start() <= end + _REACH and "\n" not in text[end : near.start()]
        if is_near and not values.TECHNICAL.search(near[0]):
            yield *near.span(), SECRET


def _after_context(words: SecretWords) -> Iterator[Matcher]:
    least = int(words.spaced)
    link = rf"{words.whose}(?P<link>(?: {{{least},1}}{any_of(words.links)}){{1,5}}:?|'s| -|:|,)?"
    given = rf"{link}\s{{{least},2}}(?:\*\*)?(?P<quote>[{QUOTES}])?{VALUE}"
    if words.password:
        context, then = context_words(words.password), "[ ':,]" * least
        pattern = rf"(?P<mine>\b(?i:{any_of(words.mine)}) )?{context}(?={then})(?={given})"
        read = value_of(SECRET, partial(_is_password, words))
        yield Matcher("password_in_prose", context + then, pattern, read, before=40, after=64)
    if words.key:
        context, then = context_words(words.key), "[ ']" * least  # with a colon it may be a page token
        pattern = f"{context}(?={then})(?={given})"
        yield Matcher("key_in_prose", context + then, pattern, value_of(SECRET, _is_key), before=32, after=64)
    if words.pin:
        context = context_words(words.pin)
        pattern = rf"{context}{link} {{{least},1}}[{QUOTES}*]{{0,2}}{_PIN}"
        yield Matcher("pin_in_prose", context, pattern, value_of(SECRET), before=32, after=64)
    yield from words.own


def rules() -> tuple[Matcher, ...]:
    """Some take all languages at once, since a sentence may mix an English context word with a Korean particle."""
    near, called = context_words(_SECRETS.listed("near")), _SECRETS.listed("called_a_password", "|")
    login = f"{context_words(_SECRETS.listed('login'))}(?: ?:|{_SECRETS.listed('login_link', '|')}) "
    bracket = rf"{context_words(_SECRETS.listed('password'))} \("
    read_token = value_of(SECRET, lambda match: values.is_like_token(match["value"]))
    return (
        *rule.with_preconditions(rule.per_language(_SECRETS.by_language, _after_context)),
        Matcher(
            "password_before_context_word",
            called,
            f"{_VALUE_FIRST}(?={called})",
            value_of(SECRET, _is_named),
            before=112,
        ),
        Matcher("password_nearby", near, near, _read_near, before=32, after=1),
        Matcher("password_in_brackets", bracket, bracket + _IN_BRACKETS, value_of(SECRET, _is_named), 14, 68),
        Matcher("login_in_prose", login, login + _NAME_AND_PASSWORD, read_token, after=96),
    )


def user_id() -> Matcher:
    context = context_words(_SECRETS.listed("user_id"))
    mine, link = _SECRETS.listed("user_id_mine", "|"), _SECRETS.listed("user_id_link", "|")
    ends_clause = Regex(r"[.,\n]|\Z|" + _SECRETS.listed("user_id_end", "|"))
    word = Regex(f"(?:{_SECRETS.listed('not_a_user_id', '|')})$")

    def is_given(match: Match) -> bool:
        value = match["value"]
        if values.is_empty(value) or (values.is_code(value) and "." not in value):
            return False
        is_own = match["mine"] and match["link"] and ends_clause.match(match.string, match.end())
        is_marked = match["quote"] or (is_own and not word.search(value))
        return values.can_be_handle(value) if is_marked else values.is_like_handle(value)

    pattern = f"(?P<mine>(?:{mine}) )?{context}(?P<link>{link})?{_ID}"
    return Matcher("user_id_in_prose", context, pattern, value_of(USER_ID, is_given), before=32, after=24)
