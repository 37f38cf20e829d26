"""HTML templates in which whatever people said stays text."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from facilitator.text import clean


def environment(package: str) -> Environment:
    """For the `templates` folder of that package, and the one that all share."""
    return Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("facilitator.display")]),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _printable(value: object) -> object:
    return clean(value) if isinstance(value, str) and not isinstance(value, Markup) else value
