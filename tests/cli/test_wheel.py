"""The built wheel, installed outside the checkout. Its dependencies are borrowed from this environment."""

import json
import os
import subprocess
import sys

from tests.tables import ROOT, lines


def test_the_wheel_holds_the_demo_the_prompts_and_the_rules(tmp_path):
    def python(*arguments, **options):
        result = subprocess.run(
            [sys.executable, *arguments], capture_output=True, encoding="utf-8", cwd=tmp_path, **options
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    python("-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", *tmp_path.glob("dist/*.whl"))
    outside = {"env": {**os.environ, "PYTHONPATH": str(tmp_path / "site")}}
    prompts = python("-c", "from facilitator.places import shipped; print(shipped('prompts'))", **outside).strip()
    assert prompts.startswith(str(tmp_path))
    assert sorted(os.listdir(prompts)) == sorted(os.listdir(ROOT / "prompts"))  # noqa: PTH208
    asked = [*lines("pilgrimage", "trait"), "Facilitator, what does a coin do?", "Facilitator, suggest a trait"]
    played = python("-m", "facilitator", "--typed", "--json", input="\n".join(asked), **outside).splitlines()
    assert "plate" in json.loads(played[-2])["said"]
    assert len(json.loads(played[-1])["suggestions"]) == 3
    assert "Good Climber" in python("-m", "facilitator", "demo", **outside)
