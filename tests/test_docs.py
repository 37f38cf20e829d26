import re

import pytest
import typer

from facilitator.cli.app import app
from facilitator.cli.settings import Settings
from scripts import what_to_say
from tests.tables import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_what_to_say_is_what_the_phrase_files_give():
    assert what_to_say.PAGE.read_text(encoding="utf-8") == what_to_say.page(), "run scripts/what_to_say.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_flag_and_setting_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    commands = typer.main.get_command(app).commands
    flags = {param.opts[0] for command in commands.values() for param in command.params if param.opts[0][0] == "-"}
    wanted = [*(f"`{name}" for name in (*commands, *Settings.model_fields)), *flags]
    assert [name for name in wanted if name not in manual and name.replace("--", "--no-") not in manual] == []
