"""A destination's own `content` mode. It applies as a batch is sent, so it covers whatever was queued before."""

from collections.abc import Callable

from opentelemetry.proto.common.v1.common_pb2 import AnyValue

from spansieve.config.keys import Key
from spansieve.config.mask import ContentSettings, Mode
from spansieve.mask.content import ContentFilter
from spansieve.mask.not_content import describes_origin, stays
from spansieve_model import Record, mentions, walk
from spansieve_model.key_patterns import KeyPatterns
from spansieve_model.placeholders import BRACKETED, is_hashed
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
        content.hide_attributes(resource.resource.attributes, everything=True, stays=_was_no_text)
    for item in signal.items(request):
        if signal is not METRICS:
            content.hide(item, is_llm=True)
        for part in walk.parts(item):
            judge = describes_origin if signal is METRICS else _was_no_text
            content.hide_attributes(walk.attributes(part), everything=True, stays=judge)
            for holder, name, _ in walk.text_fields(part):
                if BRACKETED.search(text := getattr(holder, name)) and not is_hashed(text):
                    setattr(holder, name, key.hashed(text))
    if any(marked):
        mentions.mark(request, marked)
    return then(signal, request.SerializeToString())


def _was_no_text(key: str, value: AnyValue) -> bool:
    """A placeholder may stand for any text. So it stays only alone, under a key that keeps words, such as `user.id`."""
    masked = (text for _, leaf in walk.leaves(value) if BRACKETED.search(text := leaf.string_value))
    return all(BRACKETED.fullmatch(each) and stays(key, AnyValue(string_value="two words")) for each in masked)
