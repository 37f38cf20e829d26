import pytest

from facilitator.language.grammar.exact import Matcher
from facilitator.language.grammar.phrases import Choices, FreeText, Grammar, Phrase
from facilitator.language.grammar.syntax import parse
from facilitator.language.grammar.words import spoken

LISTS = {"size": Choices({"small": 1, "extra large": 3}), "name": FreeText(3)}


def whole_matches(template, text):
    matcher = Matcher(Grammar((Phrase("x", parse(template)),), {"cup": parse("(cup|mug)")}, LISTS), text)
    return [match.fills for match in matcher.at(0) if match.end == len(matcher.words)]


@pytest.mark.parametrize(
    ("template", "text", "fills"),
    [
        ("a [{size}] <cup>", "A mug!", [()]),
        ("a [{size}] <cup>", "a extra-large cup", [(("size", 3),)]),
        ("a [{size}] <cup>", "a large cup", []),
        ("({size:sizes} [and])+ {done=yes}", "small and small", [(("sizes", 1), ("sizes", 1), ("done", "yes"))]),
        ("for {name}", 'for "Dr. O\'Neil".', [(("name", "Dr. O'Neil"),)]),
        ("for {name}", "for me. And you", []),
    ],
)
def test_templates(template, text, fills):
    assert whole_matches(template, text) == fills


@pytest.mark.parametrize("template", ["(a|b", "a]", "+ a", "{a", "<a b>"])
def test_a_broken_template_is_named(template):
    with pytest.raises(ValueError, match="template"):
        parse(template)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I’m Zoë's 2nd", "i am zoe 's second"),
        ("21, 156, II", "twenty one one five six two"),
        ("don't won't Al-Qubar", "do not will not al qubar"),
    ],
)
def test_words(text, words):
    assert " ".join(spoken(text)) == words
