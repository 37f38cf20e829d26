"""A table that serves phones on the loopback address, and a phone without a browser."""

import http.client
import json
import secrets
from contextlib import closing, contextmanager
from urllib.parse import urlencode, urlsplit

from facilitator.display.phones.server import Phones
from facilitator.games import GAMES
from facilitator.session.loop import Loop
from tests.display.evenings import played


class Table:
    def __init__(self, session, loop, phones):
        self.session, self.loop, self.phones = session, loop, phones

    def say(self, script):
        for line in filter(None, script.splitlines()):
            reply = self.loop.type(line).result(30)
            assert reply.outcome != "refused", reply.said

    def seat(self, player):
        phone = Phone(self.phones.links()[player])
        assert phone.ask("POST", "/claim")[0] == 200
        return phone


@contextmanager
def serving(script, seed=1, games=GAMES, sees_them_off=False):
    """Unless it `sees_them_off`, it waits for no phone as it closes."""
    session = played(script, seed, games)
    with Loop(session) as loop, Phones(loop, games, "127.0.0.1") as phones:
        loop.call(lambda: session.use_phones(phones.reissue)).result()
        yield Table(session, loop, phones)
        if not sees_them_off:
            phones.say_good_night(within_s=0)


class Phone:
    def __init__(self, url):
        self.url, self.port, self.link = url, urlsplit(url).port, urlsplit(url).fragment
        self.key = secrets.token_hex(16)

    def send(self, verb, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(verb, path, body, {"Authorization": f"Bearer {self.link}.{self.key}"})
        return connection

    def ask(self, verb, path, body=None):
        return answer(self.send(verb, path, body))

    def page(self):
        return self.ask("GET", "/seat")[1].get("html")

    def wait(self):
        """A request that the server holds until the page changes."""
        connection = self.send("GET", f"/seat?after={self.ask('GET', '/seat')[1]['version']}")
        self.page()  # By the time that this is answered, the server is holding the other.
        return connection

    def move(self, move, **fields):
        return self.ask("POST", "/move", urlencode({"move": move, **fields}, doseq=True))


def answer(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.load(response)
