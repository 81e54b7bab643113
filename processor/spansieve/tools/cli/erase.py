import sys
from collections.abc import Collection
from typing import Annotated

import typer

from spansieve.config.errors import Failure, UsageError
from spansieve.config.settings import Settings
from spansieve.tools.cli.options import Yes, with_settings
from spansieve.tools.cli.output import Json, print_json, remark
from spansieve.tools.cli.selection import read_time
from spansieve.tools.erasure import erase as erasing
from spansieve.tools.erasure.person import audit_ids
from spansieve.tools.store.audit import entries
from spansieve_exporters.console.text import counted, printable
from spansieve_model.summary import moment


@with_settings()
def erase(
    settings: Settings,
    user: Annotated[str | None, typer.Option(metavar="VALUE", help="Erase by this user id, raw or masked.")] = None,
    mentions: Annotated[str | None, typer.Option(metavar="VALUE", help="Erase by this value, in any field.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the traces, but do not erase them.")] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Permanently remove a person's traces from the store and the dead letters, and print the trace ids.

    Example: spansieve erase --mentions dana@example.org --dry-run
    """
    if (user is None) == (mentions is None):
        raise UsageError("give either --mentions or --user")
    confirm = (lambda _: None) if yes else (lambda done: _confirm(f"erase {_amount(done)}"))
    done = erasing.erase(settings, user or mentions or "", is_user=user is not None, dry_run=dry_run, confirm=confirm)
    if as_json:
        shown = {name: getattr(done, name) for name in ("pseudonyms", "trace_ids", "dead_letters", "not_reached")}
        print_json([{"erased": done.stored, **shown, "dry_run": dry_run}])
    elif done.stored or done.dead_letters:
        whose = f" of {', '.join(done.pseudonyms)}" if done.pseudonyms else ""
        lines = [f"{'Would erase' if dry_run else 'Erased'} {_amount(done)}{whose}.", *done.trace_ids]
        typer.echo("\n".join(map(printable, lines)))
    elif not done.failure:
        remark("No stored trace matches. An earlier erasure had been cut short, and is now complete.")
    if done.failure:
        remark(f"spansieve: {done.failure}")
    remark(f"Not reached: {'; '.join(done.not_reached)}.")
    raise typer.Exit(1 if done.failure else 0)


def _amount(done: erasing.Erasure) -> str:
    return counted(done.stored, "trace") + f" and {counted(done.dead_letters, 'dead letter')}" * bool(done.dead_letters)


def _confirm(what: str) -> None:
    if not sys.stdin.isatty():
        raise UsageError(f"this would permanently {what}: add --yes")
    typer.confirm(f"Permanently {what}?", abort=True, err=True)


@with_settings("content", "names")
def remask(
    settings: Settings,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the traces, but do not change them.")] = False,
    yes: Yes = False,
) -> None:
    """Mask the store, the queues and the dead letters again with today's policy, and print the trace ids.

    Example: spansieve remask --config spansieve.yaml --dry-run
    """
    from spansieve.tools.erasure.remask import remask

    def amount(ids: Collection[str]) -> str:
        return counted(len(ids) - ("" in ids), "trace") + " and records without a trace" * ("" in ids)

    ids, damaged = remask(
        settings, dry_run=dry_run, confirm=lambda ids: None if yes else _confirm(f"remask {amount(ids)}")
    )
    typer.echo("".join(f"{each}\n" for each in sorted(ids) if each), nl=False)
    remark(f"{'Would remask' if dry_run else 'Remasked'} {amount(ids)}.")
    remark("Not reached: your backends, datasets, reports and other files, backups, and freed disk blocks.")
    if damaged:
        raise Failure(
            f"cannot read {damaged} of the stored traces and spooled batches: they are damaged, and unchanged"
        )


@with_settings()
def audit(
    settings: Settings,
    user: Annotated[
        str | None, typer.Option(metavar="VALUE", help="Show only entries about this customer's value, such as an id.")
    ] = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help="Start at TIME: 7d, 2026-03-01 (UTC).")] = None,
    as_json: Json = False,
) -> None:
    """Print the audit log, oldest entry first. It records who read, exported or erased which traces.

    Example: spansieve audit --since 7d
    """
    theirs = set() if user is None else set(audit_ids(settings, user))
    earliest = moment(read_time("--since", since)).isoformat(timespec="seconds") if since else ""
    shown = 0
    for entry in entries(settings.data_dir):
        if entry["when"] < earliest or (theirs and theirs.isdisjoint(map(entry["what"].get, ("user", "mentions")))):
            continue
        shown += 1
        if as_json:
            print_json([entry])
        else:
            what = " ".join(f"{name}={value}" for name, value in entry["what"].items())
            typer.echo(printable("{when}  {who:<10}  {action:<8}  {command:<18}  ".format_map(entry) + what))
    if not shown:
        remark(f"The audit log in {settings.data_dir} has no such entry.")
