"""Makes one helper work with `with`, with `async with`, and as a decorator on any kind of function."""

import functools
import inspect
from collections.abc import AsyncGenerator, Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import Token
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from opentelemetry import context
from opentelemetry.context import Context

from spansieve_semconv._handles import Handle

H = TypeVar("H", bound=Handle | None)
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Invocation:
    """A call of a decorated function."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    def arguments(self) -> dict[str, Any]:
        try:
            signature = inspect.signature(self.function)
            bound = dict(signature.bind_partial(*self.args, **self.kwargs).arguments)
        except (TypeError, ValueError):  # the arguments do not fit the function; record them anyway
            return self.kwargs
        for name, parameter in signature.parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                bound |= bound.pop(name, {})
        return {name: value for name, value in bound.items() if name not in ("self", "cls")}


class _Open(Generic[H]):
    def __init__(self, handle: H, inside: Context) -> None:
        self.handle = handle
        self.inside = inside

    @contextmanager
    def resumed(self) -> Iterator[None]:
        """Make the span current only while a generator's body runs, or the caller's spans would become its children."""
        token = context.attach(self.inside)
        try:
            yield
        finally:
            self.inside = context.get_current()
            context.detach(token)

    @contextmanager
    def until_done(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.end(error)
            raise
        self.end(None)

    def returned(self, value: Any) -> Any:
        if self.handle is not None:
            self.handle._returned(value)
        return value

    def end(self, error: BaseException | None) -> None:
        if self.handle is not None:
            self.handle._end(error)


class Scope(Generic[H]):
    def __init__(self, begin: Callable[[Invocation | None], tuple[H, Context]]) -> None:
        self._begin = begin
        self._entered: list[tuple[_Open[H], Token[Context]]] = []

    def __enter__(self) -> H:
        opened = _Open(*self._begin(None))
        self._entered.append((opened, context.attach(opened.inside)))
        return opened.handle

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        opened, token = self._entered.pop()
        context.detach(token)
        opened.end(error)

    async def __aenter__(self) -> H:
        return self.__enter__()

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.__exit__(kind, error, traceback)

    def __call__(self, function: F) -> F:
        def begin(args: tuple[Any, ...], kwargs: dict[str, Any]) -> _Open[H]:
            return _Open(*self._begin(Invocation(function, args, kwargs)))

        def plain(*args: Any, **kwargs: Any) -> Any:
            opened = begin(args, kwargs)
            with opened.until_done(), opened.resumed():
                return opened.returned(function(*args, **kwargs))

        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            opened = begin(args, kwargs)
            with opened.until_done(), opened.resumed():
                return opened.returned(await function(*args, **kwargs))

        def generator(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            opened = begin(args, kwargs)
            with opened.until_done():
                inner = function(*args, **kwargs)
                resume, value = inner.send, None
                while True:
                    try:
                        with opened.resumed():
                            item = resume(value)
                    except StopIteration as stop:
                        return opened.returned(stop.value)
                    try:
                        resume, value = inner.send, (yield item)
                    except BaseException as thrown:
                        resume, value = inner.throw, thrown

        async def async_generator(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, Any]:
            opened = begin(args, kwargs)
            with opened.until_done():
                inner = function(*args, **kwargs)
                resume, value = inner.asend, None
                while True:
                    try:
                        with opened.resumed():
                            item = await resume(value)
                    except StopAsyncIteration:
                        return
                    try:
                        resume, value = inner.asend, (yield item)
                    except BaseException as thrown:
                        resume, value = inner.athrow, thrown

        wrapper: Callable[..., Any] = plain
        if inspect.isasyncgenfunction(function):
            wrapper = async_generator
        elif inspect.isgeneratorfunction(function):
            wrapper = generator
        elif inspect.iscoroutinefunction(function):
            wrapper = coroutine
        return cast(F, functools.wraps(function)(wrapper))
