"""What the facilitator says when something happens."""

from facilitator.core.game import Event
from facilitator.games.pilgrimage.rules import events, lists
from facilitator.games.pilgrimage.rules.handlers import Handlers
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.games.pilgrimage.wording import names
from facilitator.language import table
from facilitator.text import capitalised, counted, joined, listed

_TEMPLATES: dict[type[Event], str] = {
    events.DirectionTaken: "{player} takes {direction}.",
    events.GameMasterChosen: "{player} is the Game Master, and every scene's antagonist.",
    events.WealthSet: "{player}'s wealth is {wealth}.",
    events.WealthRolled: "{player} rolls {wealth} for wealth.",
    events.BirthTold: "{character}'s birth: “{text}”.",
    events.FinaleCalled: "On to the finale: each climbs the steps in turn, with the roses they have.",
    events.RoseStruck: "The Rose of {rose} is struck from this game.",
    events.RoseRestored: "The Rose of {rose} can be sought again.",
    events.SettingGameStarted: "The setting game: everyone lays a card for {element}.",
    events.CardDown: "{player}'s card for {element} is face down.",
    events.SettingGameEnded: "The setting game is over.",
    events.AgeChosen: "{character}'s age is {age}.",
    events.RoseSought: "{character} seeks the Rose of {rose}.",
    events.RoseDropped: "{player} needs another rose for this scene.",
    events.RoseProposed: "{player} proposes a new rose, “{rose}”, for the others to vote on.",
    events.RoseApproved: "Approved: {player} seeks the Rose of {rose}.",
    events.RoseRejected: "The Rose of {rose} is voted down, so {player} seeks another.",
    events.PlaceSet: "The place: “{text}”.",
    events.WordChosen: "The word is {word}.",
    events.HelperCalled: "{player} hands a coin to {helper}.",
    events.CoinReleased: "{helper} can no longer be called, so that coin needs another helper.",
    events.CoinsRecalled: "",
    events.PurseEmptied: "",
    events.HelpGiven: "{player} helps: {character} enters the memory.",
    events.ThreadNamed: "The {direction} thread is {word}.",
    events.SceneEnded: "",
    events.Invited: "{player} invites {guest}, and they share one thread.",
    events.Reborn: "{was} is gone, and {player} is reborn as “{character}”, with a clean sheet.",
    events.Enlightened: "{character} stays as an Enlightened Being, with two dice to lend each round.",
    events.DiceRenewed: "{player} has {dice} dice to lend again.",
    events.RoseGained: "{character} gains an extra rose.",
    events.FellBack: "{character} is short of roses, and a pilgrim once more.",
    events.StepsClimbed: "{character} stands before the six steps of the Palace at the End of Time.",
    events.LessonTold: "The lesson of {trait}: “{text}”.",
    events.TraitRuled: "That is {player}'s ruling, as the antagonist.",
    events.DoorPassed: "{character} passes through the door, and is gone.",
    events.PlateCorrected: "Corrected: the plate holds {plate}, not {was}.",
    events.CoinsCorrected: "Corrected: {player}'s own coins are {coins}, not {was}.",
    events.ThreadCorrected: "Corrected: the {direction} thread is {word}, not {was}.",
}
_SENTENCES = Handlers()


def announce(event: Event, view: PilgrimageView) -> str:
    if type(event) in _TEMPLATES:
        return _TEMPLATES[type(event)].format(**dict(event))
    shared = table.announce(event)
    return shared or str(_SENTENCES[type(event)](view, event))


@_SENTENCES.on
def _began(view: PilgrimageView, event: events.Began) -> str:
    return f"The pilgrimage begins, with {counted(event.plate, 'coin')} on the plate."


@_SENTENCES.on
def _house_rule(view: PilgrimageView, event: events.HouseRuleSet) -> str:
    return f"At this table, {names.HOUSE_RULES[event.rule, event.on]}."


@_SENTENCES.on
def _roses_needed(view: PilgrimageView, event: events.RosesNeededSet) -> str:
    return f"It takes {counted(event.roses, 'rose')} to reach the Palace."


@_SENTENCES.on
def _cards_shown(view: PilgrimageView, event: events.CardsShown) -> str:
    showing = event.showing
    cards = "; ".join(f"{card.player} {card.rank}, {names.quoted(card.items) or 'blank'}" for card in showing.cards)
    winners = f"{listed(showing.winners)} {'wins' if len(showing.winners) == 1 else 'win'}."
    return joined(f"{showing.element}: {cards}.", winners, event.next_element and f"Next: {event.next_element}.")


@_SENTENCES.on
def _admitted(view: PilgrimageView, event: events.ItemsAdmitted) -> str:
    return f"{event.player} admits {names.quoted(event.items)}."


@_SENTENCES.on
def _vetoed(view: PilgrimageView, event: events.ItemsVetoed) -> str:
    return f"{event.player} spends card {event.rank} to veto {names.quoted(event.items)}."


@_SENTENCES.on
def _turn(view: PilgrimageView, event: events.TurnBegan) -> str:
    turn = f"{event.player}'s turn."
    if event.at_steps:
        stay = " or “I stay as an Enlightened Being”" if names.move(view, "stay_enlightened") else ""
        return f"{turn} {event.character} has reached the Palace: “I climb the steps”{stay}."
    if event.stranded and view.phase == "stranded":
        return f"{turn} {event.character} has no open thread: {names.ways_on(view)}"
    sheet = view.players.get(event.player)
    return joined(turn, sheet and sheet.leads and f"Open: {names.threads(sheet.leads[-6:])}.")


@_SENTENCES.on
def _set_aside(view: PilgrimageView, event: events.TurnSetAside) -> str:
    waiting = view.phase == "waiting" and "Nobody here can take a turn, so the game waits."
    return joined(event.begun and f"{event.player}'s scene is set aside, and its coins go back.", waiting)


@_SENTENCES.on
def _voted(view: PilgrimageView, event: events.Voted) -> str:
    return f"{event.player} votes {'yes' if event.approve else 'no'}."


@_SENTENCES.on
def _stakes(view: PilgrimageView, event: events.StakesSet) -> str:
    return joined(f"The stakes: “{event.text}”.", view.phase == "scene" and f"That is {names.pool(view.dice)}.")


def _antagonist(player: str | None) -> str:
    return f"{player} is the antagonist" if player else "nobody else is here to be the antagonist"


@_SENTENCES.on
def _compass(view: PilgrimageView, event: events.CompassSpun | events.CompassReported) -> str:
    return f"The compass shows {event.direction}: {_antagonist(event.antagonist)}."


@_SENTENCES.on
def _followed(view: PilgrimageView, event: events.ThreadFollowed) -> str:
    return f"{event.character} follows {event.word} to the {event.direction}: {_antagonist(event.antagonist)}."


@_SENTENCES.on
def _antagonist_changed(view: PilgrimageView, event: events.AntagonistChanged) -> str:
    return f"Now {_antagonist(event.antagonist)}."


@_SENTENCES.on
def _weighed(view: PilgrimageView, event: events.TraitUsed | events.TraitLeftOut) -> str:
    effect = "helps" if event.trait.positive else "hinders"
    verb = effect if isinstance(event, events.TraitUsed) else "is left out"
    return f"{event.trait.name} {verb}: {names.pool(event.dice)}."


@_SENTENCES.on
def _spent(view: PilgrimageView, event: events.CoinSpent) -> str:
    whom = f"on {event.helper}" if event.helper else "on a helper to be named"
    return f"{event.player} spends {names.coins(event.count)} {whom}, leaving {event.plate} on the plate."


@_SENTENCES.on
def _own_coin(view: PilgrimageView, event: events.OwnCoinSpent) -> str:
    return f"{event.player} spends {names.coins(event.count)} of their own: {names.pool(event.dice)}."


@_SENTENCES.on
def _given(view: PilgrimageView, event: events.CoinGiven) -> str:
    return f"{event.player} gives {event.to} {names.coins(event.count)}: {names.pool(event.dice)}."


@_SENTENCES.on
def _refused(view: PilgrimageView, event: events.HelpRefused) -> str:
    return f"{event.player} refuses, keeps {names.coins(event.coins)}, and shares the trait if the scene is lost."


@_SENTENCES.on
def _kept(view: PilgrimageView, event: events.CoinKept) -> str:
    return f"{event.player} keeps {names.coins(event.count)} unrolled, or may say “I return my coin”."


@_SENTENCES.on
def _returned(view: PilgrimageView, event: events.CoinReturned) -> str:
    return f"{event.player} returns {names.coins(event.count)}."


_SOURCES = {"successes": "Extra successes: ", "unused": "Unused: ", "purse": "From their purse: "}


@_SENTENCES.on
def _added(view: PilgrimageView, event: events.CoinsAdded) -> str:
    added = f"{_SOURCES.get(event.source, '')}{names.coins(event.coins)} to the plate, which holds {event.plate}."
    lost = f"The plate is full, so {names.coins(event.lost)} {'is' if event.lost == 1 else 'are'} lost."
    return joined(event.coins and capitalised(added), event.lost and lost)


@_SENTENCES.on
def _lent(view: PilgrimageView, event: events.DiceLent) -> str:
    return f"{event.player} lends {event.to} {names.dice(event.count)}: {names.pool(event.dice)}."


@_SENTENCES.on
def _rolled(view: PilgrimageView, event: events.DiceRolled | events.DiceReported) -> str:
    rolled = f"{event.player} rolled {', '.join(map(str, event.faces))}{' for the coins' if event.coins else ''}."
    if view.phase != "rescue":
        return rolled
    return f"{rolled} No 5 or 6, but help can still save it: {names.percent(view.odds_with_coins)}."


@_SENTENCES.on
def _won(view: PilgrimageView, event: events.SceneWon) -> str:
    return f"{event.memory.character} wins the Rose of {event.memory.rose}!"


@_SENTENCES.on
def _lost(view: PilgrimageView, event: events.SceneLost) -> str:
    return f"{event.memory.character} loses the memory, and the Rose of {event.memory.rose} slips away."


@_SENTENCES.on
def _trait(view: PilgrimageView, event: events.TraitGained) -> str:
    kind = "positive" if event.trait.positive else "negative"
    gained = f"{event.character} gains the {kind} trait “{event.trait.name or '…'}”."
    if event.held:
        gained = f"{event.character} has “{event.trait.name}” already, and it is not doubled."
    shared = f"For refusing, {listed(event.sharers)} {'takes' if len(event.sharers) == 1 else 'take'} it too."
    sheet = view.players[event.player]
    stranded = not event.trait.positive and not sheet.open_threads and sheet.status == "pilgrim"
    ways = f"an invitation, a jump{', rebirth' if view.house_rules.rebirth else ''} or redemption"
    offer = stranded and view.active != event.player and not view.finale and f"No thread is open: next comes {ways}."
    return joined(gained, event.sharers and shared, offer)


@_SENTENCES.on
def _jumped(view: PilgrimageView, event: events.Jumped) -> str:
    cost = counted(event.cost, "coin")
    return f"{event.player} jumps to {event.host}'s thread for {cost}, leaving {event.plate} on the plate."


@_SENTENCES.on
def _shared(view: PilgrimageView, event: events.TraitsShared) -> str:
    gone = [trait.name for trait in event.withdrawn if trait not in event.traits]
    taken = f"{event.to} takes {names.quoted(trait.name for trait in event.traits)} from {event.player}."
    nothing = f"{event.to} takes nothing new from {event.player}." if event.among else ""
    return joined(taken if event.traits else nothing, gone and f"{event.to} no longer has {names.quoted(gone)}.")


@_SENTENCES.on
def _redeemed(view: PilgrimageView, event: events.Redeemed) -> str:
    yielded = f", yielding {counted(event.threads, 'open thread')}" if event.threads else ""
    return f"{event.character} leaves the path to seek redemption{yielded}."


@_SENTENCES.on
def _rose_lost(view: PilgrimageView, event: events.RoseLost) -> str:
    return f"{event.character}, who lent dice, loses {names.rose(event.rose.name)}."


@_SENTENCES.on
def _laid(view: PilgrimageView, event: events.RoseLaid) -> str:
    words = f": “{event.text}”" if event.text else ""
    return f"{event.character} lays {names.rose(event.rose)} on step {event.step} of {len(lists.AGES)}{words}."


@_SENTENCES.on
def _trait_corrected(view: PilgrimageView, event: events.TraitCorrected) -> str:
    if not event.was:
        return f"{event.player}'s trait is “{event.trait.name}”."
    return f"Corrected: {event.player}'s trait is “{event.trait.name}”, not “{event.was}”."


@_SENTENCES.on
def _ended(view: PilgrimageView, event: events.PilgrimageEnded) -> str:
    return joined(
        "The pilgrimage is over.",
        event.passed and f"{listed(event.passed)} passed through the door.",
        event.redeemed and f"{listed(event.redeemed)} woke to seek redemption.",
    )
