"""What programs print and take: terminals, commands, errors, links and host names."""

import json
import re
from pathlib import Path

import pytest

from support.masking import mask_attributes, mask_value, masker, types

LINES = (Path(__file__).parent / "machine_text.txt").read_text(encoding="utf-8").split("\n")
TEXTS = [line.replace("⏎", "\n").replace("␛", "\x1b") for line in LINES if line and not line.startswith("# ")]


@pytest.mark.parametrize("text", TEXTS)
def test_exactly_the_marked_values_go(text):
    needs_names = "⟦" not in text or re.search("Ingrid⟧'|민수", text)
    using = masker(names="fast" if needs_names else "off")

    masked = using.mask_text(re.sub("[⟦⟧]", "", text))

    assert re.sub("<[A-Z_]+>", "■", types(masked)) == re.sub("⟦.*?⟧", "■", text)
    assert using.mask_text(masked) == masked


@pytest.mark.parametrize("as_sent", [list, json.dumps, repr, " ".join])
@pytest.mark.parametrize(
    "command",
    [
        ["/usr/bin/mysql", "-uroot", "-pfernotter", "shop"],
        ["sudo", "redis-cli", "-h", "cache", "-a", "fernotter", "shop"],
        ["docker", "login", "-u", "ci", "-p", "fernotter", "shop"],
    ],
)
def test_a_password_flag_is_read_in_any_form_of_argument_list(command, as_sent):
    masked = str(mask_value(as_sent(command), key="process.command_args"))

    assert "fernotter" not in masked
    assert "shop" in masked


def test_a_field_holds_digits_said_one_by_one():
    assert types(mask_value("double eight four one", key="card.pin")) == "<SECRET>"


def test_keys_for_software_hold_no_name_and_a_vendors_account_id_is_a_users():
    kept = {"os.type": "darwin", "db.system": "cassandra", "container.image.name": "grafana/loki", "user.plan": "pro"}

    masked = mask_attributes(kept | {"user.account_uuid": "7c0e", "user.ldap_id": "41"}, masker(names="fast"))

    assert kept.items() <= masked.items()
    assert types(masked["user.account_uuid"]) == types(masked["user.ldap_id"]) == "<USER_ID>"
