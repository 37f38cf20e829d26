import subprocess
import sys

from tests.tables import ROOT

HEAVY = {"textual", "starlette", "uvicorn", "openai", "jinja2", "numpy", "onnxruntime"}


def test_the_list_of_games_loads_nothing_heavy():
    program = "import sys, facilitator.games; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "facilitator.games.record" in loaded.stdout.split()
    assert HEAVY & set(loaded.stdout.split()) == set()
