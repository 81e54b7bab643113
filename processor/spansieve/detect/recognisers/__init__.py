"""The built-in recognisers, one family a file."""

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
    labels,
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
from spansieve.detect.rule import Recogniser, with_signs


def built_in(fields: FieldReader, is_name: Callable[[str], bool]) -> tuple[Recogniser, ...]:
    """Where two claim the same characters, the earlier one names the type."""
    return (
        *secrets.RULES,
        *code_secrets.RULES,
        *commands.RULES,
        *links.RULES,
        *emails.SHAPES,
        *banks.SHAPES,
        *cards.SHAPES,
        *local.shapes("ids"),
        labels.Labels(fields),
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
        *local.cued("ids"),
        *national_ids.CUED,
        *cards.CUED,
        *local.shapes("banks"),
        *banks.CUED,
        *local.cued("banks"),
        *phones.CUED,
        *local.cued("phones"),
        *births.CUED,
        *local.unsure("phones"),
        *local.unsure("ids"),
        *with_signs(local.shapes("addresses")),
        *local.cued("addresses"),
        *handles.rules(is_name),
        *machines.rules(is_name),
        *documents.rules(is_name),
        *respell.RULES,
        secrets.BLOB,
    )
