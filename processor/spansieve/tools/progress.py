from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(title: str, total: int | None = None, *, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Show a progress bar if standard error is a terminal. Yield the function that advances the bar."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress  # slow to import, and most commands show no bar

    console, columns = Console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    is_hidden = not (wanted and console.is_terminal)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=is_hidden) as bar:
        task = bar.add_task(title, total=total)
        yield lambda amount: bar.advance(task, amount)
