from pathlib import Path
from typing import Annotated

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.keys import known_keys, other_keys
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
    value: Annotated[str, typer.Argument(metavar="VALUE", help="Give an email address, name, number or user id.")],
    type: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TYPE", help="Use this type instead of the likely ones. You can give several."),
    ] = None,
) -> None:
    """Print the placeholders that masking would write for a value.

    The Jaeger and Tempo searches that find these placeholders are printed on standard error.

    Example: spansieve pseudonym dana@example.org
    """
    if not (value := value.strip()):
        raise UsageError("the value is empty")
    types = {each.strip().upper() for each in type} if type else likely_types(settings, value)
    current, *others = known_keys(settings)
    used = {name for name, *_ in other_keys([current], settings.data_dir)}
    keys = [current, *(key for key in others if key.fingerprint() in used)]
    if not (found := placeholders(settings, value, types, keys)):
        raise Failure("values of that type get no searchable placeholder: see mask.operators")
    typer.echo("\n".join(map(printable, found)))
    digests = sorted({each.digest for each in mentions_in(" ".join(found).encode())})
    for digest in digests:
        remark(f"Jaeger, in Tags:  {key_of(digest)}={digest}")
    tests = (f'{scope}."{key_of(digest)}" = "{digest}"' for digest in digests for scope in ("span", "event"))
    remark(f"Tempo, in TraceQL:  {{ {' || '.join(tests)} }}")


@with_settings()
def reveal(
    settings: Settings,
    placeholder: Annotated[str, typer.Argument(metavar="PLACEHOLDER", help="Decrypt this <TYPE:base64> placeholder.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Say why you need the value, for the audit log.")],
    key_file: Annotated[Path | None, typer.Option(metavar="FILE", help="Override the configured key_file.")] = None,
    as_json: Json = False,
) -> None:
    """Decrypt one value that the `encrypt` operator wrote, and record who did so and why in the audit log.

    Example: spansieve reveal '<EMAIL_ADDRESS:q0ZbT...>' --reason "Ticket 4821"
    """
    value = revealing.reveal(settings, placeholder, reason, key_file)
    if as_json:
        print_json([{"value": value}])
    else:
        typer.echo(printable(value))
