import re

import pytest
import typer

from facilitator.cli.app import app
from facilitator.cli.settings import Settings
from scripts import what_to_say
from tests.tables import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_what_to_say_is_what_the_phrase_files_give():
    assert what_to_say.PAGE.read_text(encoding="utf-8") == what_to_say.page(), "run scripts/what_to_say.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_every_command_flag_and_setting_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    commands = typer.main.get_command(app).commands
    flags = {param.opts[0] for command in commands.values() for param in command.params if param.opts[0][0] == "-"}
    assert [name for name in commands if f"`{name}" not in manual] == []
    assert [flag for flag in flags if flag not in manual] == []
    settings = manual.partition("## Settings")[2].partition("\n## ")[0]
    written = {
        name: flag if (flag := "--" + name.replace("_", "-")) in flags else name for name in Settings.model_fields
    }
    assert [name for name, form in written.items() if f"`{form}`" not in settings] == []
