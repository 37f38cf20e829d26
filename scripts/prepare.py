"""Makes .venv, and installs the system's packages on Debian and its kin. It runs on any Python from 3.7 on.

Usage: scripts/setup play|test
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from supported import NEWEST, OLDEST

ROOT = Path(__file__).absolute().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
UNFINISHED = VENV / "unfinished"
PACKAGES = {
    "play": ["libportaudio2"],
    # A virtual microphone, a system voice and a browser.
    "test": ["libportaudio2", "pulseaudio", "pulseaudio-utils", "libasound2-plugins", "espeak-ng", "chromium"],
}


def tell(text):
    print(text, file=sys.stderr, flush=True)


def succeeds(*command):
    """Standard input and output are the game's, and may be pipes."""
    return subprocess.call([*map(str, command)], stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=ROOT) == 0


def asked(*command):
    """Whether it succeeded, and what it printed."""
    try:
        result = subprocess.run([*map(str, command)], stdin=subprocess.DEVNULL, capture_output=True, cwd=ROOT)
    except OSError:
        return False, ""
    return result.returncode == 0, result.stdout.decode(errors="replace").strip()


def builds_for(*python):
    return asked(*python, ROOT / "scripts" / "supported.py")


def find_python():
    """The first that has ready builds of the libraries. Failing that, it ends with why the first that runs has none."""
    versions = [f"3.{minor}" for minor in range(NEWEST[1], OLDEST[1] - 1, -1)]
    names = [["python3"], ["python"], *([f"python{each}"] for each in versions), *(["py", f"-{v}"] for v in versions)]
    reasons = []
    for name, *flags in names:
        python = [shutil.which(name) or name, *flags]
        supported, answer = builds_for(*python)
        if supported:
            return python
        # Anything else is from a stub, such as the one by which Windows offers its store.
        reasons += [answer] if "Facilitator needs" in answer else []
    reasons.append(f"Facilitator needs Python {versions[-1]} to {versions[0]}. Install it, and run this again.")
    sys.exit(reasons[0])


def apt_install(packages):
    if not shutil.which("apt-get"):
        return
    missing = [each for each in packages if "ok installed" not in asked("dpkg-query", "-W", "-f", "${Status}", each)[1]]
    if not missing:
        return
    attended = sys.stdin.isatty()
    if attended:
        print(f"Install {' '.join(missing)} with apt? [Y/n] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().lower().startswith("n"):
            return
    sudo = [] if os.geteuid() == 0 or not shutil.which("sudo") else ["sudo"] if attended else ["sudo", "-n"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if not (succeeds(*apt, "update") and succeeds(*apt, "install", "-y", "--no-install-recommends", *missing)):
        tell(f"Could not install them. When you can, run: sudo apt install {' '.join(missing)}")


def install(purpose):
    # A .venv whose first install failed may have the wrong Python, so it is made anew.
    usable = not UNFINISHED.exists() and builds_for(PYTHON)[0] and asked(PYTHON, "-m", "pip", "--version")[0]
    python = None if usable else find_python()
    apt_install(PACKAGES[purpose])
    if python:
        if not asked(*python, "-c", "import ensurepip")[0]:
            apt_install(["python3-venv"])
        if not succeeds(*python, "-m", "venv", "--clear", VENV):
            sys.exit("Could not make .venv, for the reason above.")
        UNFINISHED.touch()
    versions = ["--constraint", "constraints.txt"]
    if builds_for(PYTHON)[1] == "older":
        tell("The tested versions of the libraries have no build for this Mac, so it gets the newest that do.")
        versions = ["--prefer-binary"]
    tell("Installing Facilitator into .venv. This is done once.")
    project = ".[dev]" if purpose == "test" else "."
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", *versions, "--editable", project):
        sys.exit("The install failed, for the reason above. Check the connection and the disk, and run this again.")
    if UNFINISHED.exists():
        UNFINISHED.unlink()
    # Typing works without the models, so only the tests insist on them.
    if not succeeds(PYTHON, "-m", "facilitator", "doctor", "--fetch") and purpose == "test":
        sys.exit(1)


def main(purpose="play"):
    if purpose not in PACKAGES:
        sys.exit(__doc__)
    sources = (ROOT / "pyproject.toml", ROOT / "constraints.txt", ROOT / "scripts" / "prepare.py")
    wanted = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    stamp = VENV / f"ready-to-{purpose}"
    if not (stamp.is_file() and stamp.read_text() == wanted and PYTHON.exists()):
        install(purpose)
        stamp.write_text(wanted)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:2])
    except KeyboardInterrupt:
        sys.exit(130)
