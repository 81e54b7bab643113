from pathlib import Path
from typing import Annotated

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import with_settings
from spansieve.tools.cli.output import Json, print_json, remark
from spansieve.tools.erasure import reveal as revealing
from spansieve.tools.erasure.person import likely_types, placeholders
from spansieve_exporters.console.text import printable
from spansieve_model.mentions import key_of, mentions_in


@with_settings()
def pseudonym(
    settings: Settings,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="An email address, a name, a number, a user id.")],
    type: Annotated[
        list[str] | None, typer.Option("--type", metavar="TYPE", help="Default: the likely ones. Repeatable.")
    ] = None,
) -> None:
    """Print the placeholders that a value would get, and on standard error the searches that find them.

    Example: spansieve pseudonym dana@example.org
    """
    if not (value := value.strip()):
        raise UsageError("the value is empty")
    types = {each.strip().upper() for each in type} if type else likely_types(settings, value)
    if not (found := placeholders(settings, value, types)):
        raise Failure("it gets no placeholder of its own as that type: see mask.operators")
    typer.echo("\n".join(map(printable, found)))
    digests = sorted({each.digest for each in mentions_in(" ".join(found).encode())})
    for digest in digests:
        remark(f"Jaeger, in Tags:  {key_of(digest)}={digest}")
    tests = (f'{scope}."{key_of(digest)}" = "{digest}"' for digest in digests for scope in ("span", "event"))
    remark(f"Tempo, in TraceQL:  {{ {' || '.join(tests)} }}")


@with_settings()
def reveal(
    settings: Settings,
    placeholder: Annotated[str, typer.Argument(metavar="PLACEHOLDER", help="What the operator encrypt wrote.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the audit log.")],
    key_file: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the operator's key_file.")] = None,
    as_json: Json = False,
) -> None:
    """Decrypt one value, and note in the audit log who did and why.

    Example: spansieve reveal '<EMAIL_ADDRESS:q0ZbT...>' --reason "Ticket 4821"
    """
    value = revealing.reveal(settings, placeholder, reason, key_file)
    if as_json:
        print_json([{"value": value}])
    else:
        typer.echo(printable(value))
