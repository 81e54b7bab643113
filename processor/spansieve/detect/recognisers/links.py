"""Tokens in links that grant access, such as password resets, invitations and sign-in links."""

from spansieve.detect.finding import SECRET
from spansieve.detect.rule import Match, Matcher, Regex, any_of, value_of

_PURPOSE = any_of(
    """reset forgot recover recovery invite invites invitation invitations join magic magiclink verify verification
    confirm confirmation activate activation unlock unsubscribe login signin sign-in passwordless otp sso token
    resetpassword passwordreset set-password"""
).replace("sign-in", "sign[_-]in")
_PATH = rf"(?i:[/_-]{_PURPOSE})"
_SEGMENT = rf"/(?:[A-Za-z]{{1,16}}[_-]){{0,2}}(?i:{_PURPOSE})(?:[_-]?[A-Za-z]{{1,16}}){{0,2}}"
# A short segment may stand between: `/accept`, or a user's encoded id.
_IN_PATH = r"(?:/[a-z]{1,12})?/(?P<value>(?:[A-Za-z0-9]{1,8}/)?[\w=~-]{12,}+(?:\.[\w=~-]{6,}+){0,3})"
_SHORT_NAME = r"(?:[^\s#]{1,200}&)?(?i:t|k|c|h|key|code|hash|ticket|nonce|invite)="
_IN_QUERY = rf"/?(?:#|\?{_SHORT_NAME}|\?)(?P<value>[\w~.-]{{12,}}+={{0,2}}+)(?!\w)"
_PARAMETER = r"[?&](?i:oobCode|(?:reset|invite|invitation|activation|confirmation|login|magic)_?(?:code|key))="
_INVITATION = r"(?:discord\.gg/|chat\.whatsapp\.com/|t\.me/\+|/shared_invite/|open\.kakao\.com/o/)"
# Only the preceding words show what a short link is for.
_INVITES = r"(?i:reset|invit|sign in|log in|verify|activate|magic link)"
_SHORT_LINK = r"https?://[\w./-]{1,100}/(?P<value>[A-Za-z\d]{16,}+)(?![./-]\w)"
_ANNOUNCED = rf"{_INVITES}[^\n,.]{{0,60}}?(?::|here|link)\s{{1,4}}{_SHORT_LINK}"
_PIECES = Regex(r"[/_.=-]")
_WORD = Regex(r"[A-Z\d]{0,16}|\d*+|[a-z]{0,19}+(?:[A-Z][a-z]{2,}+)*+\d{0,4}")


def _is_token(match: Match) -> bool:
    """False for words and numbers, such as `how-to-reset-in-2026`, `ConfirmDialog` or a booking code."""
    return not all(map(_WORD.fullmatch, _PIECES.split(match["value"])))


_read = value_of(SECRET, _is_token)
RULES = (
    Matcher("link_token", _PATH, _SEGMENT + _IN_PATH, _read, before=56, after=96),
    Matcher("link_query_token", _PATH, _SEGMENT + _IN_QUERY, _read, before=56, after=280),
    Matcher("announced_link", _INVITES, _ANNOUNCED, _read, before=12, after=190),
    Matcher("link_code", _PARAMETER, _PARAMETER + r"(?P<value>[\w-]{6,})", value_of(SECRET), before=24, after=8),
    Matcher("invitation_link", _INVITATION, _INVITATION + r"(?P<value>[\w~-]{6,})", value_of(SECRET), 24, 8),
)
