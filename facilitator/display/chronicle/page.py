"""The chronicle as one HTML file that needs nothing else."""

from facilitator.display.chronicle import drawings
from facilitator.display.chronicle.chronicler import ChronicledGames
from facilitator.display.chronicle.gather import story_of
from facilitator.display.templating import environment
from facilitator.session.storage.store import Store


def html(store: Store, games: ChronicledGames) -> str:
    template = environment("facilitator.display.chronicle").get_template("chronicle.html")
    return template.render(story=story_of(store, games), vine=drawings.vine, plot=drawings.plot)
