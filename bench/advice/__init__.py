"""Scores both advisers: `python -m bench.advice --help`."""
