"""Public IP addresses. The size of the parts and the preceding words distinguish them from four-part versions."""

from spansieve.detect.context_words import CONTEXT
from spansieve.detect.fields.values import is_public_ip
from spansieve.detect.finding import IP_ADDRESS
from spansieve.detect.presidio import recogniser
from spansieve.detect.recognisers.context import by_script, context_words
from spansieve.detect.rule import Match, Matcher, Regex, any_of, shape, value_of

_IPV4 = r"(?<![A-Za-z0-9])(?<!\d\.)\d{1,3}(?:\.\d{1,3}){3}(?![A-Za-z0-9]|\.\d)"
_GLOBAL = "[23][0-9a-fA-F]{3}:"
_FOR, _AGAINST = (
    rf"(?:(?<![A-Za-z])(?i:{any_of(latin)})(?![A-Za-z])|{any_of(other)})"  # a part of `client_ip` counts
    for latin, other in (by_script(CONTEXT.listed("ip")), by_script(CONTEXT.listed("version")))
)
_NEARBY_WORD = Regex(f"(?P<address>{_FOR}|://)|{_AGAINST}")
_PRODUCT = Regex(r"(?:[A-Z][A-Za-z]+/|[=~><]=|[a-z]Version\W{1,4})\Z")
_PORT = Regex(r":\d{2,5}\b| port \d|/(?:8|16|24|32)\b")
_SOURCE = Regex(rf"{context_words(CONTEXT.listed('ip_source'))} \Z")
_LARGEST_USUAL_VERSION_PART = 30


def _ipv6() -> str:
    """Presidio's pattern refuses a colon in front, as in `ip:2001:db8::1`."""
    pattern: str = next(each.regex for each in recogniser("Ip").patterns if each.name == "IPv6")
    return f"(?={_GLOBAL})" + pattern.replace(r"(?<![\w:])", r"\b", 1)


def _is_address(match: Match) -> bool:
    text, start = match.string, match.start()
    if not is_public_ip(match[0]) or match[0].endswith(".0.0") or _PRODUCT.search(text, max(0, start - 16), start):
        return False
    parts = [int(part) for part in match[0].split(".")]
    nearby = list(_NEARBY_WORD.finditer(text, max(0, start - 32), start))
    if (nearby and nearby[-1].lastgroup) or _PORT.match(text, match.end()):
        return True
    if nearby and (start - nearby[-1].end() <= 6 or parts[0] <= _LARGEST_USUAL_VERSION_PART >= parts[1]):
        return False
    is_source = _SOURCE.search(text, max(0, start - 9), start) and not text.startswith(" to ", match.end())
    is_like_version = max(parts) <= _LARGEST_USUAL_VERSION_PART or max(parts[:3]) < 20  # the last is a build number
    return not is_like_version or bool(is_source and parts[0] > 9)


_read_ipv6 = value_of(IP_ADDRESS, lambda match: is_public_ip(match[0].partition("/")[0]))
SHAPES = (
    shape("ipv4", _IPV4, value_of(IP_ADDRESS, _is_address), longest=16),
    Matcher("ipv6", rf"\b{_GLOBAL}[0-9a-fA-F]{{0,4}}:", _ipv6, _read_ipv6, before=12),
)
