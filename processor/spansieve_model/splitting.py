"""Splits a large request into smaller ones. Each item keeps its resource and scope."""

from collections.abc import Callable, Hashable, Iterator
from copy import deepcopy
from typing import Any

from spansieve_model.signals import Request, Signal

ANY_SIZE = 2**62


def split(
    signal: Signal, request: Request, max_bytes: int, group_by: Callable[[Any], Hashable] | None = None
) -> Iterator[Request]:
    """Yield requests of at most about `max_bytes`, or of one item. Items of different `group_by` keys stay apart."""
    all_fits = max_bytes >= ANY_SIZE or request.ByteSize() <= max_bytes
    if all_fits and not group_by and _has_no_empty_group(signal, request):
        yield deepcopy(request)
        return
    groups: dict[Hashable, list[tuple[Any, Any, Any]]] = {}
    for resource, scope in signal.scopes(request):
        for item in getattr(scope, signal.items_field):
            groups.setdefault(group_by and group_by(item), []).append((resource, scope, item))
    for members in groups.values():
        part, size, last_resource, last_scope = signal.request(), 0, None, None
        for resource, scope, item in members:
            item_size = 0 if all_fits else item.ByteSize() + 5  # with its tag and length
            if (
                not all_fits
                and size
                and size + item_size + (0 if scope is last_scope else envelope_size(resource, scope)) > max_bytes
            ):
                yield part
                part, size, last_resource, last_scope = signal.request(), 0, None, None
            if resource is not last_resource:
                group = _open_like(resource, "resource", getattr(part, signal.resources_field))
                scopes = getattr(group, signal.scopes_field)
            if scope is not last_scope:
                items = getattr(_open_like(scope, "scope", scopes), signal.items_field)
                size += 0 if all_fits else envelope_size(resource, scope)
            items.append(item)
            size, last_resource, last_scope = size + item_size, resource, scope
        yield part


def _has_no_empty_group(signal: Signal, request: Request) -> bool:
    resources = [getattr(each, signal.scopes_field) for each in getattr(request, signal.resources_field)]
    return bool(resources) and all(own and all(getattr(each, signal.items_field) for each in own) for own in resources)


def envelope_size(resource: Any, scope: Any) -> int:
    texts = len(resource.schema_url.encode()) + len(scope.schema_url.encode())
    return int(resource.resource.ByteSize() + scope.scope.ByteSize() + texts + 30)


def _open_like(source: Any, header: str, groups: Any) -> Any:
    group = groups.add(schema_url=source.schema_url)
    if source.HasField(header):
        getattr(group, header).CopyFrom(getattr(source, header))
    return group
