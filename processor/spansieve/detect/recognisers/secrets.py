"""Keys and tokens that are recognised by their shape, and credentials in headers and URLs."""

from collections.abc import Iterator

from spansieve.detect.fields import values
from spansieve.detect.finding import SECRET
from spansieve.detect.rule import FILLER, NOT_PERSONAL, QUOTES, Match, Matcher, Regex, TextRange, value_of

# Each vendor's prefix, and the minimum that must follow it.
_VENDORS = (
    (r"sk-|pk-lf-|xai-|pplx-|nvapi-|tvly-|csk-|pa-|fc-", r"[\w-]{20}"),  # OpenAI, Anthropic and other model hosts
    (r"hf_|gsk_|r8_|fw_|pcsk_|lsv2_(?:pt|sk)_|ls__|jina_|sk_", r"\w{20}"),
    (r"[sr]k_(?:live|test)_|whsec_", r"\w{10}"),  # Stripe
    (r"gh[pousr]_|github_pat_|glpat-|glrt-|gldt-|glsa_|glc_|npm_|pypi-|dckr_pat_", r"[\w-]{20}"),
    (r"xox[abeprs]-|xapp-", r"[\w-]{10}"),  # Slack
    (r"AKIA|ASIA", r"[A-Z0-9]{16}\b"),
    (r"AIza|GOCSPX-|ya29\.|1//0", r"[\w-]{20}"),  # Google
    (r"SG\.", r"[\w-]{16,32}\.[\w-]{20}"),  # SendGrid
    (r"shp(?:at|ca|pa|ss)_|sq0(?:atp|csp)-|do[opr]_v1_|hv[sb]\.|lin_api_|ntn_|sbp_", r"[\w-]{20}"),
    (r"ATATT|PMAK-|NRAK-|sntry[su]_|dp\.(?:st|pt)\.|AGE-SECRET-KEY-|xkeysib-|sb_secret_|tskey-", r"[\w-]{20}"),
    (r"dapi|SK|key-", r"[0-9a-f]{32}\b"),  # Databricks, Twilio, Mailgun
    (r"\d{8,10}:AA", r"[\w-]{32}"),  # Telegram
)
_PREFIX = "|".join(prefix for prefix, _ in _VENDORS)
_PREFIX_OF_KEY = "|".join(f"(?:{prefix})(?={rest})" for prefix, rest in _VENDORS)
_VENDOR_KEY = rf"\b(?:{_PREFIX_OF_KEY})(?P<body>[\w-]++(?:\.[\w-]{{16,}}+)*+={{0,2}})"
_PEM = "PRIVATE KEY(?: BLOCK)?-----"
_PEM_LINE = r"\s*+(?:[A-Za-z0-9+/=]{16,}+|[A-Z][\w-]{3,12}: [^\n]{1,80})"  # its line breaks may have become spaces
_PEM_END = r"[\sA-Za-z0-9+/=]{0,40}-----END [A-Z ]{0,32}-----"  # it may have been cut off
_PRIVATE_KEY = rf"(?P<value>-----BEGIN [A-Z ]{{0,16}}{_PEM}(?:{_PEM_LINE})++(?:{_PEM_END})?)"
_JWT_START = r"eyJ[\w-]{8}"
_JWT = rf"(?<![\w-])(?={_JWT_START})(?P<value>eyJ(?:hbGci|0eXAi|raWQi|[\w-]{{8,}}+\.|[\w-]{{200}})[\w.-]*[\w-])"
_SCHEME, _TOKEN_START = "bearer|basic|token|apikey", r"[\w+/~|:.=-]{4}"
_AUTHORIZATION = (
    rf"(?i)(?P<header>authorization[{QUOTES}]?[:=,] ?b?[{QUOTES}]?)?\b(?P<scheme>{_SCHEME}) "
    rf"(?={_TOKEN_START})(?P<value>[\w+/~|:.-]*[\w+/~-]=*)"
)
_URL_PASSWORD = (
    rf"://[^\s/:{QUOTES}]{{0,64}}:(?!\d{{1,5}}[/?])(?P<value>[^\s{QUOTES}{FILLER}]{{1,128}}?)@"
    r"(?=[\w\[][^\s@/]{0,255}+(?!@|/\w{0,16}@))"
)
# Credentials in a URL that lacks its scheme or its host, as in a proxy setting or a half-scrubbed log line.
_USER_INFO_START = r"(?:(?:^|[^\w:])(?::)?//|(?i:proxy)=)[\w.-]{1,64}:"
_USER_INFO = (
    rf"(?:(?<![\w:]):?//|(?i:proxy)=)[\w.-]{{1,64}}:(?!\d{{1,5}}[/?])(?P<value>[^\s/@{QUOTES}{FILLER}]{{1,128}}+)@"
)
_URL_KEY = "[?&](?:key|code|signature)="
_WEBHOOK = r"(?:hooks\.slack\.com/[a-z]+/|/api/webhooks/\d+/)"
_COOKIES = f"(?i)(?:cookies?(?:{'|'.join(QUOTES)})?[:=] ?|--cookie )"
_COOKIE = Regex(rf"([\w.-]{{1,64}})=([^\s;{QUOTES}]*)(?:; ?(?:(?:Secure|HttpOnly); ?)*)?")
_COOKIE_SETTINGS = ("path", "domain", "expires", "max-age", "samesite")
_RANDOM_RUN = Regex(r"[A-Za-z0-9]{8}")


def _is_random(match: Match) -> bool:
    """`sk-learn-compatible-estimator` and `hf_hub_download_with_retries` are words."""
    body = match["body"]
    return bool(_RANDOM_RUN.search(body)) and not (body.islower() and not any(map(str.isdigit, body)))


def _is_credential(match: Match) -> bool:
    value = match["value"]
    if match["header"]:
        return not (values.is_empty(value) or values.is_code(value))
    is_encoded = value.endswith("=") or (len(value) >= 12 and not value[1:].islower())
    return values.is_like_token(value) and (match["scheme"].lower() == "bearer" or is_encoded)


def _read_cookies(match: Match) -> Iterator[TextRange]:
    at = match.end()
    while cookie := _COOKIE.match(match.string, at):
        at = cookie.end()
        if cookie[1].lower() not in _COOKIE_SETTINGS and not values.is_empty(cookie[2]):
            yield *cookie.span(2), SECRET


GIVEN = value_of(SECRET, lambda match: not values.is_empty(match["value"]))
RULES = (
    Matcher("private_key", _PEM, _PRIVATE_KEY, GIVEN, before=56, after=96),
    Matcher("vendor_key", rf"\b(?:{_PREFIX})", _VENDOR_KEY, value_of(SECRET, _is_random), before=28, after=56),
    Matcher("jwt", rf"\b{_JWT_START}", _JWT, GIVEN, before=12, after=256),
    Matcher("authorization", rf"(?i)\b(?:{_SCHEME}) {_TOKEN_START}", _AUTHORIZATION, value_of(SECRET, _is_credential)),
    Matcher("cookie", _COOKIES, f"{_COOKIES}b?[{QUOTES}]?", _read_cookies, before=14, after=4),
    Matcher("url_password", r"://[^\s/:]*:\S+@", _URL_PASSWORD, GIVEN, before=200, after=2),
    Matcher("user_info", _USER_INFO_START, _USER_INFO, GIVEN, before=72, after=130),
    Matcher("url_key", _URL_KEY, _URL_KEY + r"(?P<value>(?=[\w/+-]*?\d)[\w/+=-]{20,})", GIVEN),
    Matcher("url_token", r"://[\w-]{16,}:?@", r"://(?P<value>[\w-]{16,128}):?@", GIVEN, before=136, after=0),
    Matcher("webhook", _WEBHOOK, _WEBHOOK + r"(?P<value>[\w/-]{20,})", GIVEN),
)

# Long runs of base64 or hex, which the taggers skip. Patterns still read them, because a key is such a run.
_BASE64 = "A-Za-z0-9+=/"
_BLOB_START = rf"(?:^|[^{_BASE64}])[{_BASE64}]{{64}}"  # once for each run
_NO_PATH = rf"(?=[{_BASE64}]{{0,40}}?[A-Za-z0-9+=]{{24}})"
_BLOB = rf"(?<![{_BASE64}]){_NO_PATH}[{_BASE64}]{{64,}}+"
BLOB = Matcher("blob", _BLOB_START, _BLOB, value_of(NOT_PERSONAL), before=64, after=1)
