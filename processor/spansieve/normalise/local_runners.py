"""Recognises the address of a local model runner. Apps call one with OpenAI's client, so its spans name OpenAI."""

import re
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

# The default ports of Ollama, LM Studio, Docker Model Runner, Jan, GPT4All and SGLang.
_OWN_PORTS = (11434, 1234, 12434, 1337, 4891, 30000)
# Those of vLLM and llama.cpp. Proxies use them too, so the model must also be one that can be downloaded.
_COMMON_PORTS = (8000, 8080)
_CLOSED_MODEL = re.compile(r"gpt-(?!oss)|\bo\d|claude|gemini|grok|nova|titan|sonar|text-embedding", re.IGNORECASE)
_LOCAL_DOMAINS = (".local", ".localhost", ".internal", ".svc", ".lan")


@lru_cache(maxsize=256)
def is_local_runner(address: str, model: str) -> bool:
    """The address is a URL or `host:port`. Raises ValueError if it is malformed."""
    url = urlsplit(address if "//" in address else f"//{address}")
    is_runner = url.port in _OWN_PORTS or (url.port in _COMMON_PORTS and not _CLOSED_MODEL.search(model))
    return is_runner and _is_local(url.hostname or "")


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_DOMAINS)
