"""Checks for a retrieval that found no documents, or only documents on another subject."""

from spansieve.checks.call import Call
from spansieve.checks.phrases import all_languages
from spansieve.checks.verdict import Verdict, flag
from spansieve.checks.words import read_evidence, sentences, stem, stem_set, stems
from spansieve_model.json_values import as_text, objects
from spansieve_semconv import attributes as attr

OFF_TOPIC_UP_TO = 1 / 3
MAX_QUERY_CHARS = 2_000
MAX_DOCUMENTS_CHARS = 400_000
# Shared words that earn a full score. A query of three or more sentences has greetings and asides, so it needs fewer.
_ENOUGH_STEMS, _ENOUGH_OF_A_MESSAGE = 6, 2

_ASKING = frozenset(map(stem, all_languages.words(lambda language: language.asking)))


def empty_retrieval(call: Call) -> Verdict | None:
    # A missing attribute means that the documents were not recorded, not that none were found.
    if call.kind == "retrieval" and not call.failed and call.json(attr.GEN_AI_RETRIEVAL_DOCUMENTS) == []:
        return flag("empty_retrieval", "The retrieval returned no documents.")
    return None


def off_topic_retrieval(call: Call) -> Verdict | None:
    if call.kind != "retrieval" or call.failed or call.lost_attributes:
        return None
    query, documents = call.attributes.get(attr.GEN_AI_RETRIEVAL_QUERY_TEXT), call.json(attr.GEN_AI_RETRIEVAL_DOCUMENTS)
    texts = [as_text(each.get("content") or "") for each in objects(documents)]
    if not isinstance(query, str) or not texts or not all(texts) or sum(map(len, texts)) > MAX_DOCUMENTS_CHARS:
        return None
    query = query[:MAX_QUERY_CHARS]
    scripts = read_evidence(query).scripts
    asked = set(stems(query, scripts)) - _ASKING
    if not asked or len(query.split()) < 2:
        return None  # a good result for a one-word query may contain only a synonym
    enough, shared, same_script = min(len(asked), _ENOUGH_STEMS), 0, False
    if len(sentences(query.strip())) > 2:
        asked, enough = stem_set(query) - _ASKING, min(enough, _ENOUGH_OF_A_MESSAGE)
    for passage in map(read_evidence, texts):
        shared = max(shared, len(asked.intersection(passage.stems)))
        same_script |= set(scripts) <= set(passage.scripts) if scripts else not passage.scripts
        if shared >= enough:
            break
    score = min(1, shared / enough)
    if score > OFF_TOPIC_UP_TO:
        return Verdict("retrieval_relevance", round(score, 3))
    if not same_script:
        return None  # a search across languages shares no words
    reason = f"The best of {len(texts)} documents has {shared} of the query's {len(asked)} content words."
    return Verdict("retrieval_relevance", round(score, 3), "off_topic_retrieval", reason)
