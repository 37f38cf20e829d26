import os
import stat
import subprocess
import sys

import pytest

from facilitator.display.exports import save
from facilitator.errors import FacilitatorError
from tests.tables import COMMAND, say, table

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@posix
def test_an_export_that_fails_part_way_leaves_the_earlier_file(tmp_path):
    import resource

    session = table("pilgrimage/roll", tmp_path / "session")
    say(session, "The wind rises over the salt farms. " * 20)
    session.close()
    (out := tmp_path / "out").mkdir()
    (out / "evening.txt").write_text("last week's")
    result = subprocess.run(
        [*COMMAND, "export", tmp_path / "session", "--to", "txt", "-o", out / "evening.txt"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},  # It would be cut short too.
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "Could not write" in result.stderr
    assert [path.read_text() for path in out.iterdir()] == ["last week's"]


@posix
def test_a_link_and_the_file_s_permissions_are_kept(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    save("Zoë", tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text("utf-8") == "Zoë"
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        save("story", tmp_path / "pipe")
        assert pipe.read() == "story"


@pytest.mark.parametrize("name", [".", "no/such/folder.md"])
def test_a_place_that_cannot_take_it_is_named(tmp_path, name):
    with pytest.raises(FacilitatorError, match="Give another place"):
        save("story", tmp_path / name)
    assert list(tmp_path.iterdir()) == []
