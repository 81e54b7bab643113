"""The content of one message, as standard parts."""

from collections.abc import Callable
from typing import Any

from spansieve_model.json_values import Object, dig, first, listed, present

_MEDIA_URL = ("image_url", "image", "url", "file_url", "data")


def parts(content: Any) -> list[Object]:
    if isinstance(content, str):
        return [_text(content)] if content else []
    return [_part(each) for each in listed(content) if each is not None and each != ""]


def is_standard(part: Any) -> bool:
    """The standard allows unknown types, so a part is non-standard only if it has a known provider's spelling."""
    if type(part) is not dict or type(kind := part.get("type")) is not str:
        return False
    if kind in ("text", "reasoning"):
        return "content" in part or "text" not in part
    if kind == "tool_call":
        return "args" not in part and "function" not in part
    if kind == "tool_call_response":
        return "response" in part or "result" not in part
    return kind not in _BY_TYPE


def tool_call(call: Any) -> Object:
    """The arguments stay as they are: a string if the library kept what the model wrote."""
    call = first(call, "tool_call") or call
    function = first(call, "function", "custom") or call
    return present(
        type="tool_call",
        id=first(call, "call_id", "toolCallId", "toolUseId", "id"),
        name=first(function, "name", "toolName"),
        arguments=first(function, "arguments", "args", "input"),
    )


def tool_response(result: Any) -> Object:
    return present(
        type="tool_call_response",
        id=first(result, "tool_call_id", "tool_use_id", "call_id", "toolCallId", "toolUseId", "id"),
        response=tool_output(first(result, "response", "result", "output", "content", "contents")),
        is_error=first(result, "is_error", "isError") is True or dig(result, "status") == "error" or None,
    )


def tool_output(value: Any) -> Any:
    """What a tool returned, without the content block that a provider wraps it in."""
    block = value[0] if isinstance(value, list) and len(value) == 1 else value
    block = first(block, "message_content") or block
    if isinstance(block, dict):
        if block.keys() == {"type", "value"} and block["type"] in ("text", "json", "error-text", "error-json"):
            return block["value"]
        if block is not value and block.keys() - {"type"} in ({"text"}, {"json"}):
            return first(block, "text", "json")
    return value


def _part(part: Any) -> Object:
    if not isinstance(part, dict):
        return _text(part if isinstance(part, str) else str(part))
    if is_standard(part):
        return part
    kind = part.get("type")
    if isinstance(kind, str):
        return _BY_TYPE[kind](part)
    for key, read in _BY_KEY.items():
        if part.get(key) is not None:
            return read(part[key])
    if isinstance(text := first(part, "text", "content"), str):
        return {"type": "reasoning" if part.get("thought") else "text", "content": text}
    return part | {"type": "unknown"}


def _text(content: Any) -> Object:
    return {"type": "text", "content": content}


def _reasoning(part: Any) -> Object:
    content = first(part, "text", "thinking", "content") or dig(part, "reasoningText", "text")
    return present(type="reasoning", content=content)


def _image(part: Object) -> Object:
    source = part.get("source")
    if data := dig(source, "data"):
        return present(type="blob", modality="image", mime_type=dig(source, "media_type"), content=data)
    where = source or part
    for _ in range(3):  # as deep as image.image.url
        where = first(where, *_MEDIA_URL) if isinstance(where, dict) else where
    if not isinstance(where, str):
        return part
    head, base64, data = where.partition(";base64,") if where.startswith("data:") else ("", "", "")
    if base64:
        return {"type": "blob", "modality": "image", "mime_type": head.removeprefix("data:"), "content": data}
    return {"type": "uri", "modality": "image", "uri": where}


def _gemini_media(media: Any) -> Object:
    mime_type = first(media, "mime_type", "mimeType")
    family = str(mime_type).partition("/")[0]
    uri = first(media, "file_uri", "fileUri")
    return present(
        type="uri" if uri else "blob",
        modality=family if family in ("image", "audio", "video") else "document",
        mime_type=mime_type,
        uri=uri,
        content=dig(media, "data"),
    )


# OpenAI, Anthropic, LangChain and Vercel name a part's type.
_BY_TYPE: dict[str, Callable[[Object], Object]] = {
    **dict.fromkeys(("text", "input_text", "output_text"), lambda part: _text(first(part, "text", "content"))),
    "refusal": lambda part: _text(first(part, "refusal", "content")),
    **dict.fromkeys(("reasoning", "thinking"), _reasoning),
    **dict.fromkeys(("tool_call", "tool_use", "tool-call", "function_call"), tool_call),
    **dict.fromkeys(("tool_call_response", "tool_result", "tool-result"), tool_response),
    **dict.fromkeys(("image", "image_url", "input_image"), _image),
}
# Gemini, Bedrock and OpenInference put the part under a key that names its type.
_BY_KEY: dict[str, Callable[[Any], Object]] = {
    "message_content": _part,
    **dict.fromkeys(("function_call", "functionCall", "toolUse", "tool_call"), tool_call),
    **dict.fromkeys(("function_response", "functionResponse", "toolResult"), tool_response),
    **dict.fromkeys(("inline_data", "inlineData", "file_data", "fileData"), _gemini_media),
    "reasoningContent": _reasoning,
}
