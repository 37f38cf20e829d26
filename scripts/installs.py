"""Checks that installs work as users get them. It needs the package registry, and what `scripts/setup test` makes.

    .venv/bin/python -m scripts.installs [builds|demos]

builds  Every machine that scripts/supported.py accepts has ready builds of the libraries. Nothing is installed.
demos   The wheel, installed outside the checkout with no pins, plays the demo.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uv import find_uv_bin

from scripts.supported import NEWEST, OLDEST, Unsupported, builds

ROOT = Path(__file__).absolute().parent.parent
# As supported.py names it, with the oldest system of each kind that it tells apart; and as uv names it.
MACHINES = [
    ("linux-x86_64", (2, 28), "x86_64-manylinux_2_28"),
    ("linux-aarch64", (2, 28), "aarch64-manylinux_2_28"),
    ("win-amd64", (), "x86_64-pc-windows-msvc"),
    *(("macosx-arm64", (system, 0), "aarch64-apple-darwin") for system in (11, 13, 14)),
    *(("macosx-x86_64", (system, 0), "x86_64-apple-darwin") for system in (11, 13)),
]
INSTALLS = [(OLDEST, "highest"), (NEWEST, "highest"), (OLDEST, "lowest-direct")]
# Found before any thread starts: the search reads sysconfig, whose first use is not safe from several at once.
UV = find_uv_bin()


class Failed(Exception):
    pass


def run(*command, cwd=ROOT, stdin="", **variables):
    # With the checkout on its path, a wheel that lacked a file would pass.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    result = subprocess.run([*map(str, command)], cwd=cwd, env=env, input=stdin, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise Failed(f"{result.stderr}(exit status {result.returncode})")
    return result.stdout


def uv(*arguments, **options):
    return run(UV, *arguments, **options)


def dotted(version):
    return ".".join(map(str, version))


def resolve(python, platform, system, pinned):
    wanted = ["--python-version", dotted(python), "--python-platform", platform, "--only-binary", ":all:"]
    pins = ["--constraint", "constraints.txt"] if pinned else []
    uv("pip", "compile", "pyproject.toml", *wanted, *pins, MACOSX_DEPLOYMENT_TARGET=dotted(system))


def check_builds(scratch):
    for target, system, platform in MACHINES:
        for python in ((3, minor) for minor in range(OLDEST[1], NEWEST[1] + 1)):
            try:
                kind = builds(python, target, system)
            except Unsupported:
                continue
            name = f"{kind} builds for Python {dotted(python)} on {target} {dotted(system)}"
            yield name.strip(), resolve, (python, platform, system, kind == "pinned")


def interpreter(python, scratch):
    """This machine's own, or else conda-forge's if micromamba is here. Failing both, uv will download one."""
    try:
        return uv("python", "find", "--system", "--no-project", dotted(python)).strip()
    except Failed:
        if not shutil.which("micromamba"):
            return dotted(python)
    prefix = scratch / f"python{dotted(python)}"
    run("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", f"python={dotted(python)}")
    return prefix


def play_demo(wheel, python, resolution, scratch):
    venv = scratch / f"{dotted(python)}-{resolution}"
    uv("venv", "--no-project", "--python", interpreter(python, scratch), venv, cwd=scratch)
    # The project's file is named so that uv counts its dependencies as direct ones.
    wanted = ["--resolution", resolution, "--only-binary", ":all:", "--requirements", ROOT / "pyproject.toml", wheel]
    uv("pip", "install", "--python", venv, *wanted, cwd=scratch)
    command = venv / ("Scripts" if sys.platform == "win32" else "bin") / "facilitator"
    (settings := scratch / "config.toml").touch()
    last = run(command, "demo", "--json", cwd=scratch, FACILITATOR_CONFIG=str(settings)).splitlines()[-1]
    if json.loads(last)["state"]["players"]["Anna"]["positive"] != ["Good Climber"]:
        raise Failed(f"The demo ended otherwise than its script: {last}")
    # The demo needs no console, phones or language model, and their libraries must load too.
    run(command.with_name("python"), "-c", _IMPORT_ALL, cwd=scratch)


_IMPORT_ALL = """
import facilitator, importlib, pkgutil, openai, wakepy
for module in pkgutil.walk_packages(facilitator.__path__, "facilitator."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""


def check_demos(scratch):
    uv("build", "--wheel", "--out-dir", scratch)
    (wheel,) = scratch.glob("*.whl")
    for python, resolution in INSTALLS:
        name = f"the demo on Python {dotted(python)}, with the {resolution.removesuffix('-direct')} versions allowed"
        yield name, play_demo, (wheel, python, resolution, scratch)


def main():
    # Resolving waits on the network, and a demo on the processor.
    parts = {"builds": (check_builds, 6), "demos": (check_demos, 1)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=parts, help="both, if neither is named")
    named, failed = parser.parse_args().part, False
    with tempfile.TemporaryDirectory() as scratch:
        for checks, at_once in [parts[named]] if named else parts.values():
            with ThreadPoolExecutor(at_once) as pool:
                started = {name: pool.submit(check, *arguments) for name, check, arguments in checks(Path(scratch))}
                for name, result in started.items():
                    failure = result.exception()
                    failed |= failure is not None
                    print(f"FAILED: {name}\n{failure}" if failure else f"ok: {name}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
