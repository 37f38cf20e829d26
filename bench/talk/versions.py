"""Worker processes that run today's code or the first release's. Nothing here may import the facilitator."""

import io
import multiprocessing
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from platformdirs import user_cache_path

TODAY = Path(__file__).resolve().parents[2]
RELEASE_COMMIT = "f85fef7"


def release():
    """The folder that holds the first release, which is unpacked from this repository's history once."""
    folder = user_cache_path("facilitator") / "bench" / f"release-{RELEASE_COMMIT}"
    if not folder.exists():
        # Without its bench/, so that the same benchmark runs on both.
        command = ["git", "-C", TODAY, "archive", RELEASE_COMMIT, "facilitator", "prompts", "docs/rules"]
        archive = subprocess.run(command, capture_output=True, check=False)
        if archive.returncode:
            sys.exit(f"The first release, {RELEASE_COMMIT}, is not in this clone. Fetch it, or give --no-baseline.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        partial = Path(tempfile.mkdtemp(dir=folder.parent))
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(partial, filter="data")
        partial.rename(folder)
    return folder


def workers(version, count=1):
    """A pool in which `import facilitator` gives the one in the folder `version`."""
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _use, (version,))


def _use(version):
    sys.path.insert(0, str(version))
    import facilitator

    if Path(facilitator.__file__).parents[1] != version:
        raise ImportError(f"A worker for {version} has loaded {facilitator.__file__}.")
