"""Answers recorded from a real server. To record anew, delete the cassette and set RECORD_LLM to the server's URL."""

import os
from pathlib import Path

import vcr

FOLDER = Path(__file__).parents[2] / "fixtures" / "cassettes"
RECORDING = None if os.environ.get("CI") else os.environ.get("RECORD_LLM")
SERVER = {"llm": RECORDING or "ollama", "model": "smollm2:1.7b", "key": "a-key-for-no-cassette", "deadline_s": 300}


def _content_type(headers):
    return {name: value for name, value in headers.items() if name.lower() == "content-type"}


def _request(request):
    request.headers = _content_type(request.headers)
    return request


def cassette(name):
    return vcr.VCR(
        record_mode="new_episodes" if RECORDING else "none",
        match_on=("method", "path", "body"),
        before_record_request=_request,
        before_record_response=lambda response: {**response, "headers": _content_type(response["headers"])},
    ).use_cassette(str(FOLDER / f"{name}.yaml"))
