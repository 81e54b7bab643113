"""The built-in recognisers, with one file for each family."""

from collections.abc import Callable

from spansieve.detect import respell
from spansieve.detect.fields.reader import FieldReader
from spansieve.detect.recognisers import (
    aligned,
    banks,
    births,
    cards,
    code_secrets,
    commands,
    documents,
    emails,
    errors,
    handles,
    ips,
    key_values,
    links,
    local,
    machines,
    national_ids,
    pairs,
    phones,
    secrets,
    secrets_in_prose,
    sql,
    tables,
)
from spansieve.detect.rule import Recogniser, with_preconditions


def built_in(fields: FieldReader, is_name: Callable[[str], bool]) -> tuple[Recogniser, ...]:
    """The order is the precedence: if two recognisers match the same characters, the earlier one decides the type."""
    return (
        *secrets.RULES,
        *code_secrets.RULES,
        *commands.RULES,
        *links.RULES,
        *emails.SHAPES,
        *banks.SHAPES,
        *cards.SHAPES,
        *local.shapes("ids"),
        key_values.KeyValues(fields),
        *tables.rules(fields),
        *aligned.rules(fields),
        *pairs.rules(fields),
        *errors.rules(fields),
        *sql.rules(fields),
        *secrets_in_prose.rules(),
        *ips.SHAPES,
        phones.INTERNATIONAL,
        *local.shapes("phones"),
        phones.NATIONAL,
        *local.with_context("ids"),
        *national_ids.WITH_CONTEXT,
        *cards.WITH_CONTEXT,
        *local.shapes("banks"),
        *banks.WITH_CONTEXT,
        *local.with_context("banks"),
        *phones.WITH_CONTEXT,
        *local.with_context("phones"),
        *births.WITH_CONTEXT,
        *local.weak_shapes("phones"),
        *local.weak_shapes("ids"),
        *with_preconditions(local.shapes("addresses")),
        *local.with_context("addresses"),
        *handles.rules(is_name),
        *machines.rules(is_name),
        *documents.rules(is_name),
        *respell.RULES,
        secrets.BLOB,
    )
