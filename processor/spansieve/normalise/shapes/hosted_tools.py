"""Counts the searches that a provider ran for a call, where its usage object does not. Each one has a fee."""

from typing import Any

from spansieve_model.json_values import dig, first, objects
from spansieve_model.messages import SERVER_CALL, parts

WEB_SEARCH, FILE_SEARCH = "web_search", "file_search"


def in_response(tool: str, response: Any) -> int:
    """OpenAI lists each call as an item of the output. Gemini lists its queries."""
    items = objects(first(response, "output"))
    # Opening a page, or finding text in it, is listed as a call too, but is free.
    calls = sum(
        each.get("type") == f"{tool}_call" and dig(each, "action", "type") in (None, "search") for each in items
    )
    if calls or tool != WEB_SEARCH:
        return calls
    grounding = first(dig(response, "candidates", 0) or response, "grounding_metadata", "groundingMetadata")
    queries = len(first(grounding, "web_search_queries", "webSearchQueries") or ())
    # Before Gemini 3, the fee was for the prompt and not for each query.
    return min(queries, 1) if "gemini-2" in str(first(response, "model_version", "modelVersion")) else queries


def in_messages(tool: str, messages: Any) -> int:
    made = parts(messages)
    named = sum(part.type == SERVER_CALL and str(part.fields.get("name")).startswith(tool) for part in made)
    # Anthropic's and LangChain's blocks are passed on as parts, with the provider's own type.
    named += sum(part.type == "server_tool_use" and part.fields.get("name") == tool for part in made)
    return named or in_response(tool, {"output": [part.fields for part in made]})
