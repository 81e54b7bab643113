"""Email addresses. They are read outwards from the @, because Presidio's pattern takes quadratic time on base64."""

from collections.abc import Iterator

from tldextract import TLDExtract

from spansieve.detect.context_words import CONTEXT
from spansieve.detect.fields.vocabulary import SCRIPTS
from spansieve.detect.finding import EMAIL_ADDRESS
from spansieve.detect.recognisers.context import by_script
from spansieve.detect.rule import Match, Matcher, Regex, TextRange, any_of, value_of, words

_LETTER = "A-Za-z0-9À-ÖØ-öø-ɏЀ-ӿ"
_DOMAIN_PART = rf"[{_LETTER}][{_LETTER}_-]{{0,62}}+"
_LATIN_DOMAIN = rf"(?:{_DOMAIN_PART}\.){{1,8}}(?P<top>[a-z]{{2,24}}|[A-Za-z]{{2,24}})"
_OTHER_DOMAIN = rf"[{SCRIPTS}]{{1,20}}(?:\.{any_of(CONTEXT.listed('top_domains'))}|(?:\.[a-z]{{2,3}}){{1,2}})"
_REVERSED_LOCAL = Regex(rf"(?:[{_LETTER}_+*.-]|'(?=[A-Za-z])){{1,128}}|[{SCRIPTS}]{{2,12}}")
_URL_USER = Regex(r"://[^\s/@:]{0,64}:(?!\d{1,5}[/?])[^\s/]{0,128}(?:/\w{0,16})?\Z|://[\w-]{16,128}\Z")
_FILE_ENDINGS = words(
    "pdf csv xlsx docx log eml jsonl xml png jpg jpeg gif svg webp js mjs ts css json yaml txt html service tgz"
)
_AT_WORD, _AT_NAME = map(any_of, by_script(CONTEXT.listed("at")))
_DOT_WORD, _MAIL_HOST = any_of(CONTEXT.listed("dot")), any_of(CONTEXT.listed("mail_hosts"))
_AT = rf"(?:[\[({{]{_AT_WORD}[\])}}]|{_AT_NAME})"
_DOT = rf"(?: ?[\[({{]{_DOT_WORD}[\])}}] ?| {_DOT_WORD} |\.)"
_HOSTS, _USUAL_TOP = rf"(?:[\w-]{{1,40}}+{_DOT}){{1,3}}", any_of("com org net edu gov io kr uk")
_SPELLED = (
    rf"(?i)(?<![\w.+-])[\w+-]{{1,40}}+(?:{_DOT}[\w+-]{{1,40}}+){{0,3}}"
    rf"(?: ?{_AT} ?{_HOSTS}[a-z]{{2,12}}|(?: {_AT_WORD} (?=[\w-]{{1,40}}+ {_DOT_WORD} )| @ ){_HOSTS}{_USUAL_TOP})\b"
)
# An address with a typo. Its first part must look like a login, so that "sign in at gmail.com" is not masked.
_LOGIN = r"(?<![\w.+-])(?=[a-z]{1,30}+[._]?\d|[a-z]{1,30}+[._][a-z])[\w.+-]{3,40}+(?<!\.)"
_STRAY = r"(?:@ | @|@@)[a-z][\w-]{1,40}+\.(?:com|org|net|edu|co\.kr)"
_SLIP = rf"(?:{_STRAY}| {_AT_WORD} {_MAIL_HOST}\.(?:com|net|me)|@{_MAIL_HOST}(?!\.\w))\b"
_SLIP_PREFILTER = rf"(?i)(?:@ | @|@@)[a-z][\w-]+\.[a-z]| {_AT_WORD} {_MAIL_HOST}\.|@{_MAIL_HOST}(?:[^.a-z]|\.\W|\.?$)"
# By default tldextract fetches the public suffix list. This instance uses the copy in the package.
_split = TLDExtract(suffix_list_urls=(), cache_dir=None)


def _read(match: Match) -> Iterator[TextRange]:
    text, at = match.string, match.start()
    reverse = _REVERSED_LOCAL.match(text[max(0, at - 128) : at][::-1])
    local = reverse[0][::-1].rpartition("..")[2].lstrip(".*+-") if reverse else ""
    if not local or local == "git":
        return
    domain, top = match[0], match["top"] or ""
    if top in _FILE_ENDINGS or top.istitle():  # a file's extension, or a new sentence with no space before it
        shorter = domain.rpartition(".")[0]
        if shorter.islower() and _split(local + shorter).fqdn:
            domain = shorter
        elif top in _FILE_ENDINGS:
            return
    if text.find("://", max(0, at - 200), at) >= 0 and _URL_USER.search(text, max(0, at - 200), at):
        return  # a password and a host
    # `x@w.weight` is a product of matrices, but a longer name at an unknown domain is a typo or an intranet.
    if len(local) > 2 or _split(local + domain).fqdn:
        yield at - len(local), at + len(domain), EMAIL_ADDRESS


_as_written = value_of(EMAIL_ADDRESS)
SHAPES = (
    Matcher("email", r"\S@[\w\x80-\xff]", f"@(?:{_LATIN_DOMAIN}|{_OTHER_DOMAIN})", _read, before=2, after=96),
    Matcher("email_spelled_out", rf"(?i){_AT}| {_DOT_WORD} \w|[\w+-] @ [\w-]+{_DOT}\w", _SPELLED, _as_written, 96),
    Matcher("email_mistyped", _SLIP_PREFILTER, f"(?i){_LOGIN}{_SLIP}", _as_written, before=88, after=8),
)
