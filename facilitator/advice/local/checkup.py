"""`doctor`'s trial of the local model."""

import asyncio
import time

from facilitator.advice.llm.replies import Unanswered
from facilitator.advice.local import files
from facilitator.advice.local.model import LocalModel
from facilitator.advice.shapes import Finding

_NAME = "Language model"
_COLD_START_S = 60
_STORY = "The river is rising, and the ferryman will not cross. I take the oars from him and row the children over. "
_SIZE = 4
"""So many times over, it is about as much as one request has it read."""


async def of(model: LocalModel, deadline_s: float) -> Finding:
    where = f"{model.name} is kept in {files.place(model.name)}."
    try:
        async with asyncio.timeout(deadline_s + _COLD_START_S):
            await model.weigh([{"role": "user", "content": "Ready?"}], ["Yes"])
            started = time.monotonic()
            await model.write([{"role": "user", "content": f"{_STORY * _SIZE}Retell that."}], 6, "")
    except (Unanswered, TimeoutError) as fault:
        cause = str(fault) or "The local model did not answer in time."
        return Finding(
            name=_NAME, ok=False, detail=f"{cause} {where if files.is_here(model.name) else ''}".strip(), public=cause
        )
    took_s = time.monotonic() - started
    public = f"It runs on this machine, and a request took {took_s:.1f} s."
    if took_s > deadline_s:
        public += " That is past the deadline. Close other programs, plug in, or raise --llm-deadline."
    return Finding(name=_NAME, ok=took_s <= deadline_s, detail=f"{public} {where}", public=public)
