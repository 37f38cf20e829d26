"""Answers to questions about the game as it stands."""

from collections import Counter
from collections.abc import Callable

from facilitator.core.awaiting import allows
from facilitator.games.desert_rose.rules.cards import MOTIVES, HeldCard
from facilitator.games.desert_rose.rules.scene import FESTIVAL, FINALE
from facilitator.games.desert_rose.rules.view import PlayerView, SeatView, TableView
from facilitator.games.desert_rose.wording import names
from facilitator.games.desert_rose.wording.announcements import who_could_join
from facilitator.games.desert_rose.wording.guide import next_step
from facilitator.text import counted, joined, listed

Answer = Callable[[TableView, str | None], str]

_PILES_IN_FULL = 4
# What follows each act, from set-up on.
_AHEAD = (
    "A parade carries the Rose to the Shrine. The ante is 1, and a conflict's winner draws 1 card.",
    "At the masked ball you strike deals and let your Motives show. The ante is 2, and a winner draws 2 cards.",
    "The Rose is barely guarded, and characters can die. The ante is 3, and a winner draws 3 cards and an Act III "
    "card, which may be the Rose.",
    "Once the Rose is drawn, all the living fight one last conflict for it, with no ante. Its winner escapes.",
    "Each of you may tell what becomes of your character. There are no more conflicts.",
)


def status(view: TableView) -> str:
    if view.phase == "setup":
        seats = listed(f"{name} plays {player.character}" for name, player in view.players.items())
        return f"Set-up: {seats or 'nobody has a seat yet'}. {next_step(view).task}"
    if view.over:
        return f"The game is over. {_rose(view, None)}"
    scene = f", scene {view.scene_number}" if view.act <= FINALE else ""
    holdings = "; ".join(_holding(name, player) for name, player in view.players.items() if not player.left)
    bids = f" {_bids(view, None)}" if view.phase == "bidding" else ""
    rose = f" {_rose(view, None)}" if view.rose else ""
    return f"{names.act(view.act)}{scene}. {holdings}.{rose}{bids} {next_step(view).task}"


def secrets(view: TableView) -> tuple[str, ...]:
    if not isinstance(view, SeatView):
        return ()
    motive = [f"Motive: {names.motive(view.motive)}. {names.MOTIVE_MEANINGS[view.motive]}"] if view.motive else []
    cards = (f"Card {card.number}: {names.card(card.face)}{' (shown)' if card.shown else ''}" for card in view.hand)
    listing = (f"{at}. {names.motive(each)}: {names.MOTIVE_MEANINGS[each]}" for at, each in enumerate(view.listed, 1))
    return tuple(listing) or (*motive, *cards)


def secret_aloud(view: TableView) -> str:
    if allows(view, "tell_motive"):
        return f"To tell it now, say “my Motive was”, and one of {listed(map(names.motive, MOTIVES), 'or')}."
    if view.printed:
        return "Keep your Motive card face down, and tell it at the end."
    if allows(view, "list_motives"):
        return "Say “let me choose my Motive” to pick one unheard, or be dealt one."
    return "“Let me peek” shows yours."


def _holding(name: str, player: PlayerView) -> str:
    notes = [note for note, applies in (("dead", not player.alive), ("away", player.away)) if applies]
    cards = f" and {counted(player.cards, 'card')}" if player.cards else ""
    return f"{name}{f' ({listed(notes)})' if notes else ''} has {counted(player.tokens.total, 'token')}{cards}"


def _of_each(sentence: Callable[[str, PlayerView], str]) -> Answer:
    """About the player asked about, or else about everyone."""

    def answer(view: TableView, name: str | None) -> str:
        if name is not None:
            return sentence(name, view.players[name]) if name in view.players else f"{name} has no seat in this game."
        sentences = (sentence(name, player) for name, player in view.players.items() if not player.left)
        return " ".join(sentences) or "Nobody has a seat."

    return answer


def _tokens(name: str, player: PlayerView) -> str:
    if len(player.tokens.held()) < 2:
        return f"{name} has {names.tokens(player.tokens)}."
    return f"{name} has {player.tokens.total} tokens: {names.tokens(player.tokens)}."


def _piles(view: TableView, name: str | None) -> str:
    if name is None and len(_seated(view)) > _PILES_IN_FULL:
        return _richest(view, None)
    return _of_each(_tokens)(view, name)


def _seated(view: TableView) -> dict[str, PlayerView]:
    return {name: player for name, player in view.players.items() if not player.left}


def _richest(view: TableView, name: str | None) -> str:
    if not view.act:
        return "Nobody has tokens until the game begins, and then each of you has ten."
    ranked = sorted(_seated(view).items(), key=lambda each: -each[1].tokens.total)
    return f"From most tokens to fewest: {'; '.join(_holding(*each) for each in ranked)}."


def _cards(name: str, player: PlayerView) -> str:
    def known(card: HeldCard) -> str:
        note = f" ({names.card(card.shown)})" if card.shown else " (Act III)" if card.back == "act3" else ""
        return f"card {card.number}{note}"

    return f"{name} holds {listed(map(known, player.held)) or 'no cards'}."


def _hands(view: TableView, name: str | None) -> str:
    return _of_each((lambda who, player: f"{who} holds {names.hand(player.held)}.") if view.printed else _cards)(
        view, name
    )


def _used(view: TableView, name: str | None) -> str:
    left = f"The payout deck has {counted(view.payouts_left, 'card')} left." if view.act else ""
    if not view.printed:
        return joined("I deal the cards, and used ones are not shuffled back.", left)
    used = "; ".join(map(names.card, view.cards_used))
    return joined(f"Used so far: {used}." if used else "No card has been used.", left)


def _chips(view: TableView, name: str | None) -> str:
    if not view.chips:
        return "No colours have been named. Name them as in “white is Peace, red is Control”."
    return f"Chips: {names.chips(view.chips)}."


def _drives(name: str, player: PlayerView) -> str:
    if not (player.primary and player.secondary):
        return f"{name} has not chosen Drives."
    return f"{name}'s Drives are {player.primary.title()}, then {player.secondary.title()}."


def _origin(name: str, player: PlayerView) -> str:
    return f"{name} plays {player.character}" + (f": “{player.origin}”." if player.origin else ", of no stated origin.")


def _bids(view: TableView, name: str | None) -> str:
    if view.phase != "bidding" or view.scene is None:
        return "Nobody is bidding just now."
    if name is not None and name not in view.scene.entrants:
        return f"{name} is not in this conflict."
    scene = view.scene
    bids = (
        f"{who} has dropped out." if e.dropped else f"{who}'s bid counts {e.value} ({names.tokens(e.bid)})."
        for who, e in scene.entrants.items()
    )
    top = max(each.value for each in scene.entrants.values() if not each.dropped)
    # Asked about the leader, it is whoever must answer that wants to know.
    asker = name if name in scene.still_in and name != scene.leader else view.to_bid
    behind = asker and asker != scene.leader and asker in scene.still_in
    return joined(
        scene.leader and f"{scene.leader} leads.",
        view.to_bid and f"{view.to_bid} is to bid.",
        *bids,
        scene.in_force and f"In force: {'; then '.join(map(names.card, scene.in_force))}.",
        behind and asker and f"{asker} needs {top + 1 - scene.entrants[asker].value} more to lead.",
    )


def _at_risk(view: TableView, name: str | None) -> str:
    entrants = view.scene.entrants if view.scene and view.phase in ("antes", "bidding") else {}
    if not (sunk := {who: e.ante.total + e.bid.total for who, e in entrants.items() if not e.dropped}):
        return f"No conflict is under way, so nothing is at risk. {_richest(view, None)}"
    most = [who for who, count in sunk.items() if count == max(sunk.values())]
    amounts = listed(f"{who} {count}" for who, count in sunk.items())
    return joined(
        f"{listed(most)} {'has' if len(most) == 1 else 'have'} put in most.",
        f"Tokens in antes and bids, all lost by whoever drops out: {amounts}.",
    )


def _entrants(view: TableView, name: str | None) -> str:
    if (scene := view.scene) is None:
        return joined("No scene is under way.", view.framer and f"{view.framer} frames the next.")
    dropped = [who for who, each in scene.entrants.items() if each.dropped]
    paid = view.phase == "antes" and view.act != FINALE and f"Anted so far: {listed(scene.entrants) or 'nobody'}."
    return joined(
        f"Scene {scene.number} is {scene.framer}'s.",
        f"{scene.winner} won it." if scene.winner else f"In the conflict: {listed(scene.still_in)}.",
        dropped and f"Dropped out: {listed(dropped)}.",
        paid,
        who_could_join(view),
    )


def _scene(view: TableView, name: str | None) -> str:
    if (scene := view.scene) is None:
        return _entrants(view, None)
    framed = f"{scene.framer} framed scene {scene.number}, in {names.act(view.act)}"
    return f"{framed}: “{scene.text}”." if scene.text else f"{framed}."


def _winner(view: TableView, name: str | None) -> str:
    scenes = (*view.scenes, *([view.scene] if view.scene else []))
    won = [conflict for scene in scenes for conflict in scene.conflicts if conflict.winner]
    if not won or not (winner := won[-1].winner):
        return "Nobody has won a conflict yet."
    tally = listed(f"{who} {count}" for who, count in Counter(each.winner for each in won).most_common())
    return joined(
        _rose(view, None) if won[-1].act == FINALE else f"{winner} won the last conflict, in scene {won[-1].number}.",
        won[-1].stakes.get(winner) and f"The stakes: “{won[-1].stakes[winner]}”.",
        f"Conflicts won: {tally}.",
    )


def _order(view: TableView, name: str | None) -> str:
    if not (seats := [who for who, player in _seated(view).items() if player.alive]):
        return "Nobody has a seat."
    framing = view.framer and f"{view.framer} frames {'this' if view.scene else 'the next'} scene."
    return joined(f"The order is {listed(seats, 'then')}.", f"{view.first or seats[0]} goes first.", framing)


def _narrate(view: TableView, name: str | None) -> str:
    scene = view.scene
    if not (scene and scene.narrate):
        return "No bid is waiting to be told."
    return f"{scene.narrator}'s latest bid is told with {names.drives(scene.narrate)}."


def _next_act(view: TableView, name: str | None) -> str:
    if view.act > FINALE:
        return "After the epilogue the game ends, and the Motives are revealed."
    income = 1 <= view.act < FINALE and "Everyone first takes 3 primary tokens and 1 secondary."
    return joined(f"Next: {names.act(view.act + 1)}.", _AHEAD[view.act], income)


def _prize(view: TableView, name: str | None) -> str:
    if view.act == FINALE:
        return "The only prize in Act IV is the Rose."
    if not view.ante:
        return "There is nothing to win just now."
    cards = counted(min(view.ante, view.payouts_left), "payout card")
    if view.act == FESTIVAL and not view.rose:
        return f"A conflict's winner takes the antes, {cards} and an Act III card. {_rose(view, None)}"
    return f"A conflict's winner takes the antes and {cards}."


def _pot(view: TableView, name: str | None) -> str:
    pot = f"holds {names.tokens(view.scene.antes)}" if view.scene and view.pot else "is empty"
    return joined(f"The pot {pot}.", view.pot > 1 and f"That is {view.pot} tokens.", _prize(view, None))


def _ante(view: TableView, name: str | None) -> str:
    if not view.ante:
        return "There is no ante just now. It is 1 token in Act I, 2 in Act II and 3 in Act III."
    return f"The ante is {counted(view.ante, 'token')}, of any Drives. {who_could_join(view)}".strip()


def _act(view: TableView, name: str | None) -> str:
    if not 1 <= view.act <= FINALE:
        return "The game is over." if view.over else f"{names.act(view.act)}."
    harm = "Characters can die." if view.act >= FESTIVAL else "No lasting harm comes to a player's character."
    return f"{names.act(view.act)}, scene {view.scene_number}. There are four Acts. {harm}"


def _stakes(view: TableView, name: str | None) -> str:
    scene = view.scene or (view.scenes[-1] if view.scenes else None)
    stakes = [f"{who}: “{text}”." for who, text in (scene.stakes if scene else {}).items() if name in (None, who)]
    if scene is None or not stakes:
        silent = f"{name} has stated no stakes." if name else "Nobody has stated stakes."
        return f"{silent} They are what your character gets in the story by winning: say “my stakes are …”."
    owed = [who for who in scene.still_in if who not in scene.stakes and not scene.winner]
    return joined(f"The stakes in scene {scene.number}.", *stakes, owed and f"Yet to state theirs: {listed(owed)}.")


def _promises(view: TableView, name: str | None) -> str:
    promises = (
        f"In scene {each.scene}, {each.player} promised{f' {each.to}' if each.to else ''}: “{each.text}”."
        for each in view.promises
        if name is None or name in (each.player, each.to)
    )
    return " ".join(promises) or f"No promises{f' by or to {name}' if name else ''} have been noted."


def _rose(view: TableView, name: str | None) -> str:
    won = any(scene and scene.act == FINALE and scene.winner for scene in (view.scene, *view.scenes[-1:]))
    if won and view.rose:
        return f"{view.rose}'s {view.players[view.rose].character} has escaped with the Rose."
    if view.act > FINALE:
        return "Nobody escaped with the Rose."
    if view.rose:
        return f"{view.rose} found the Rose, and the winner of Act IV will keep it."
    if view.drawing:
        return f"{view.drawing} has yet to say whether the card just drawn is the Rose."
    if view.act == FESTIVAL:
        if view.prizes_left == 1:
            return "The Rose is the last Act III card left."
        return f"The Rose is one of the {view.prizes_left} Act III cards left."
    return "Nobody holds the Rose; the winner of Act IV will." if view.act == FINALE else "The Rose comes in Act III."


def _conflicts(view: TableView, name: str | None) -> str:
    if not 1 <= view.act < FESTIVAL:
        return "Only Acts I and II wait for everyone to have a conflict."
    if name is not None and name in view.players:
        return f"{name} has {'had a' if view.players[name].had_conflict else 'not yet had a'} conflict in this act."
    lacking = [who for who, player in view.players.items() if not (player.had_conflict or player.left)]
    return f"Still without a conflict in this act: {listed(lacking) or 'nobody'}."


ANSWERS: dict[str, Answer] = {
    "tokens": _piles,
    "richest": _richest,
    "cards": _hands,
    "used": _used,
    "chips": _chips,
    "drives": _of_each(_drives),
    "origin": _of_each(_origin),
    "alive": _of_each(lambda name, player: f"{name}'s {player.character} is {'alive' if player.alive else 'dead'}."),
    "bids": _bids,
    "pot": _pot,
    "prize": _prize,
    "ante": _ante,
    "act": _act,
    "stakes": _stakes,
    "promises": _promises,
    "rose": _rose,
    "conflicts": _conflicts,
    "at_risk": _at_risk,
    "entrants": _entrants,
    "scene": _scene,
    "winner": _winner,
    "order": _order,
    "narrate": _narrate,
    "next_act": _next_act,
    "tone": lambda view, name: f"The tone: “{view.tone}”." if view.tone else "No tone is set: say “the tone is …”.",
}
