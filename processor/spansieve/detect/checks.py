"""The tests on a value that a regex cannot make, such as checksums. The rule files refer to them by name."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from ipaddress import ip_address, ip_network
from typing import Any

from spansieve.detect import randomness
from spansieve.detect.presidio import predefined

Check = Callable[[str], object]

_DOCUMENTATION = [ip_network(each) for each in ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32")]
_TAIWANESE_COUNTIES = "ABCDEFGHJKLMNPQRSTUVXYWZIO"  # their codes start at 10


@cache
def check(name: str) -> Check:
    """`stdnum br.cpf`, `presidio KrRrn`, `phonenumbers DE AT`, or the name of a function below."""
    library, *arguments = name.split()
    if library == "stdnum":
        return lambda value: import_module(f"stdnum.{arguments[0]}").is_valid(value)
    if library == "presidio":
        return lambda value: _passes_presidio(arguments[0], _compact(value))
    if library == "presidio_checksum":
        return lambda value: predefined(arguments[0]).validate_result(_compact(value))
    if library == "phonenumbers":
        return lambda value: _is_phone_number(value, arguments)
    return _OWN[name]


def _compact(value: str) -> str:
    return "".join(filter(str.isalnum, value)).upper()


def _passes_presidio(name: str, value: str) -> bool:
    recogniser = predefined(name)
    return recogniser.validate_result(value) is not False and not recogniser.invalidate_result(value)


def _is_phone_number(value: str, regions: list[str]) -> bool:
    from phonenumbers import is_valid_number, parse

    return any(is_valid_number(parse(value, region)) for region in regions)


@cache
def _host_splitter() -> Callable[[str], Any]:
    """By default tldextract fetches the public suffix list. This instance uses the copy in the package."""
    from tldextract import TLDExtract

    return TLDExtract(suffix_list_urls=(), cache_dir=None)


def _is_public_ip(value: str) -> bool | None:
    """None for no address at all. Documentation ranges count as public, since they stand in for public ones."""
    try:
        address = ip_address(value.partition("/")[0])
    except ValueError:
        return None
    return (address.is_global and not address.is_multicast) or any(address in each for each in _DOCUMENTATION)


def _is_chinese_id(value: str) -> bool:
    """Tests only the check digit, because python-stdnum's list of birthplaces is incomplete."""
    return bool(import_module("stdnum.cn.ric").calc_check_digit(value) == value[-1].upper())


def _is_taiwanese_id(value: str) -> bool:
    digits = f"{_TAIWANESE_COUNTIES.index(value[0]) + 10}{value[1:]}"
    return sum(int(digit) * weight for digit, weight in zip(digits, (1, *range(9, 0, -1), 1), strict=True)) % 10 == 0


def _is_hong_kong_id(value: str) -> bool:
    digits = [36] * (len(value) == 10) + [int(each, 36) for each in value if each.isalnum()]
    return sum(digit * weight for digit, weight in zip(digits, range(9, 0, -1), strict=True)) % 11 == 0


def _is_korean_road(road: str) -> bool:
    """The particle 로 follows only a vowel or ㄹ. After any other consonant, 로 is part of a road's name."""
    return road.endswith(("길", "대로")) or (
        "가" <= road[-2] <= "힣" and (ord(road[-2]) - ord("가")) % 28 not in (0, 8)
    )


def _is_rising(value: str) -> bool:
    first, second, third = value.split()[-3:]
    return int(first) <= int(second) <= int(third) and third[0] != "0"


_OWN: dict[str, Check] = {
    "public_ip": _is_public_ip,
    "private_ip": lambda value: _is_public_ip(value) is False,
    "unknown_domain": lambda value: not _host_splitter()(value.rpartition("@")[2]).fqdn,
    "chinese_id": _is_chinese_id,
    "taiwanese_id": _is_taiwanese_id,
    "hong_kong_id": _is_hong_kong_id,
    "mexican_rfc": lambda value: import_module("stdnum.mx.rfc").is_valid(value, validate_check_digits=True),
    "rising": _is_rising,
    "korean_road": _is_korean_road,
    "has_words": randomness.has_words,
    "random": randomness.looks_random,
    "encoded_prose": randomness.is_encoded_prose,
}
