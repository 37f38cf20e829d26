"""The coffee orders of Picovoice's speech-to-intent benchmark, in our template language."""

from facilitator.language.grammar.exact import Matcher
from facilitator.language.grammar.phrases import Choices, Grammar, Phrase
from facilitator.language.grammar.syntax import parse

AMOUNTS = ("", "some ", "a bit of ", "a little bit of ", "a lot of ", "lots of ")
MILKS = ("milk", "cream", "soy milk", "almond milk", "skim milk", "whole milk")
DRINKS = (
    *("americano", "cappuccino", "coffee", "drip coffee", "espresso", "house coffee"),
    *("iced coffee", "iced mocha", "latte", "mocha"),
)
LISTS = {
    "coffeeDrink": DRINKS,
    "size": ("small", "medium", "large", "eight ounce", "twelve ounce", "sixteen ounce", "twenty ounce"),
    "roast": ("light roast", "medium roast", "dark roast"),
    "numberOfShots": ("single shot", "double shot", "triple shot"),
    "milkAmount": [amount + milk for amount in AMOUNTS for milk in MILKS],
    "sugarAmount": [amount + sugar for amount in AMOUNTS for sugar in ("sugar", "brown sugar", "sweetener")],
}
LEAD_IN = "((can|may|could) I (have|get)|(give|get|make|brew) me|brew|make|I want|I'd like|I'll have) [a|an]"
KIND = """[
    {size} [{roast} [{numberOfShots}] | {numberOfShots} [{roast}]]
    | {roast} [{size} [{numberOfShots}] | {numberOfShots} [{size}]]
    | {numberOfShots} [{size} [{roast}] | {roast} [{size}]]
]"""
EXTRAS = "[with ({milkAmount} [and {sugarAmount}] | {sugarAmount} [and {milkAmount}])]"

GRAMMAR = Grammar(
    phrases=(Phrase("order", parse(f"[{LEAD_IN}] {KIND} {{coffeeDrink}} {EXTRAS}")),),
    lists={name: Choices(values) for name, values in LISTS.items()},
    vocabulary=(*DRINKS, "ounce", "roast", "shot", "soy milk", "almond milk", "skim milk", "cream", "sweetener"),
)


PATIENCE_S = 1.0
UNEXPLAINED_WORD = -10


def order(utterances):
    """The slots of the reading that is likeliest and leaves the fewest words out."""
    found = [(-float("inf"), {})]
    for utterance in utterances:
        for text, score in [(utterance.text, 0.0), *((each.text, each.score) for each in utterance.candidates)]:
            matcher = Matcher(GRAMMAR, text)
            others = sum(len(other.text.split()) for other in utterances if other is not utterance)
            for match in (match for start in range(len(matcher.words)) for match in matcher.at(start)):
                unexplained = others + len(matcher.words) - (match.end - match.start)
                found.append((score + UNEXPLAINED_WORD * unexplained, dict(match.fills)))
    return max(found, key=lambda pair: pair[0])[1]
