"""Says whether the libraries have ready builds for this Python and machine. It runs on any Python 3.

Prints `pinned` if the versions in constraints.txt have them, or `older` if only earlier versions do.
Otherwise it prints the reason, and fails.
"""

import platform
import sys
import sysconfig

OLDEST, NEWEST = (3, 11), (3, 14)


class Unsupported(Exception):
    pass


def builds(python, target, system_version):
    """`target` is as sysconfig names a platform. `system_version` is that of macOS or glibc, and () with no glibc."""
    newest = NEWEST
    if target.startswith("macosx"):
        if system_version < (11,):
            raise Unsupported("Facilitator needs macOS 11 or later: its speech libraries have no build for this one.")
        if system_version < (14,) or target.endswith("x86_64"):
            newest = (3, 12) if system_version < (13,) else (3, 13)
    elif target.startswith("win"):
        if target != "win-amd64":
            raise Unsupported("Facilitator needs the x64 build of Python on Windows, even on an Arm laptop.")
    elif target not in ("linux-x86_64", "linux-aarch64") or system_version < (2, 28):
        raise Unsupported("Facilitator needs a 64-bit x86 or Arm Linux with glibc 2.28 or later, macOS or Windows.")
    if not OLDEST <= python <= newest:
        message = "On this machine Facilitator needs Python 3.{} to 3.{}, and this is {}.{}. Install one of those."
        raise Unsupported(message.format(OLDEST[1], newest[1], *python))
    return "pinned" if newest == NEWEST else "older"


def this_machine():
    target, version = sysconfig.get_platform(), platform.libc_ver()[1] if platform.libc_ver()[0] == "glibc" else ""
    if sys.platform == "darwin":
        # One Python can hold both kinds of code, so the kind that is running is what counts.
        target, version = "macosx-" + platform.machine(), platform.mac_ver()[0]
        # Every macOS from 11 on calls itself this to a Python that was built for an older one.
        version = "11" if version == "10.16" else version
    return tuple(sys.version_info[:2]), target, tuple(int(part) for part in version.split(".")[:2] if part.isdigit())


if __name__ == "__main__":
    try:
        print(builds(*this_machine()))
    except Unsupported as reason:
        print(reason)
        sys.exit(1)
