"""A laptop that listens to a story game and keeps the count.

What `__all__` names is the public API, described in docs/api.md. Every submodule is internal.
"""

import os
from typing import TYPE_CHECKING

from facilitator.errors import FacilitatorError

if TYPE_CHECKING:
    from facilitator.api import Reply, Session, check_script, check_session, read_state

# ONNX Runtime reports to its makers unless this is set before it loads, and the hub's client does the like.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__all__ = ["FacilitatorError", "Reply", "Session", "check_script", "check_session", "read_state"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `facilitator --help` stays quick.
    if name not in __all__:
        raise AttributeError(f"module 'facilitator' has no attribute {name!r}")
    from facilitator import api

    return getattr(api, name)
