"""A destination's own `content` mode. It applies as a batch is sent, so it covers whatever was queued before."""

from collections.abc import Callable
from typing import Any

from spansieve.config.keys import Key
from spansieve.config.mask import ContentSettings, Mode
from spansieve.mask.content import ContentFilter
from spansieve.mask.not_content import describes_origin
from spansieve_model import Record, mentions, walk
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.placeholders import BRACKETED
from spansieve_model.signals import METRICS, TRACES, Signal
from spansieve_semconv.attributes import SPANSIEVE_MENTION


def hidden(mode: Mode, key: Key, then: Callable[[Signal, bytes], bytes], signal: Signal, body: bytes) -> bytes:
    """None of the policy's exceptions apply, such as `keep_keys`: those were made for the team's own backends."""
    request = signal.parse(body)
    marked = [bool(span.keys(SPANSIEVE_MENTION)) for span in Record.spans_of(request)] if signal is TRACES else []
    if any(marked):  # they would tell which values the hidden text had
        mentions.unmark(request)
    # Data points that lost an attribute could no longer be told apart.
    content = ContentFilter(ContentSettings(default="hash" if signal is METRICS else mode), key, KeyPatterns(()))
    content.hide_origins(signal, request)
    for resource in getattr(request, signal.resources_field):
        _hash_masked_phrases(resource.resource, key)
    for item in signal.items(request):
        if signal is METRICS:
            for part in walk.parts(item):
                content.hide_attributes(walk.attributes(part), everything=True, stays=describes_origin)
        else:
            content.hide(item, is_llm=True)
            _hash_masked_phrases(item, key)
    if any(marked):
        mentions.mark(request, marked)
    return then(signal, request.SerializeToString())


def _hash_masked_phrases(item: Any, key: Key) -> None:
    """A placeholder may stand for many words, so a short text with one may have been a sentence."""
    texts = [(holder, name) for part in walk.parts(item) for holder, name, _ in walk.text_fields(part)]
    texts += [(leaf, "string_value") for _, value in walk.values(item) for _, leaf in walk.leaves(value)]
    for holder, name in texts:
        text = getattr(holder, name)
        if (found := BRACKETED.search(text)) and found[0] != text and not text[: found.start()].endswith("?"):
            setattr(holder, name, key.hashed(text))
