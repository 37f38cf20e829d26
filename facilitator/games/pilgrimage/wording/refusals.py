"""Why a move is against the rules, and what can be done instead."""

from collections.abc import Callable
from typing import Any

from facilitator.core.game import Refusal
from facilitator.games.pilgrimage.rules import lists
from facilitator.games.pilgrimage.rules.view import PilgrimageView
from facilitator.games.pilgrimage.wording import names
from facilitator.games.pilgrimage.wording.guide import prompt
from facilitator.language import table
from facilitator.language.wording import Fields
from facilitator.text import counted, listed

# A field is one of the refusal's facts or, failing that, a key of _DERIVED.
SENTENCES = {
    "game_over": "The pilgrimage is over. Say “undo” to go back, or start a new session.",
    "not_begun": "The game has not begun. {next}",
    "already_begun": "That belongs to set-up, and the game has begun. {next}",
    "nobody_to_play": "Everyone who could take a turn is away. {next}",
    "not_now": "{moment} {next}",
    "scene_under_way": "That is done between scenes, and one is under way. {next}",
    "who": "Who is that: {any_player}? Say it with the name.",
    "which_player": "To whom: {any_player}? Say it with the name.",
    "name_needed": "Whose is that? Say it with the player's name, as in “Eric plays Cherak”.",
    "not_seated": "{player} has no character here. A seat is taken with “{player} plays …”.",
    "already_seated": "{player} has a character already, and keeps it. {next}",
    "table_full": "There are directions for {limit} pilgrims and no more. One more person can be the Game Master.",
    "too_few_players": "It takes two pilgrims, or one and a Game Master. Seat another, as in “Jody plays Lock”.",
    "game_master_chosen": "{player} is the Game Master, and there is only one. A newcomer can take a character.",
    "player_away": "{player} has stepped away. Say “{player} is back” first.",
    "player_left": "{player} has left the game. To join again, say “{player} plays …” with a new character.",
    "not_away": "{player} has not stepped away. {next}",
    "not_your_turn": "It is {active}'s turn, and that is theirs to choose. {next}",
    "direction_unknown": "“{direction}” is not on the compass. It has {in_play}.",
    "direction_taken": "{player} has {direction}, and each direction has one holder. Free: {free_directions}.",
    "direction_not_in_play": "Nobody holds {direction}, so it is not in play. The compass has {in_play}.",
    "wealth_not_a_face": "Wealth is one die, so it is 1 to 6, not {wealth}. Say the face, or “roll my wealth”.",
    "wealth_known": "Wealth is rolled once. To put it right, say “my wealth is …”.",
    "house_rule_unknown": "“{rule}” is no house rule. They are: ages in order, any open thread, and no rebirth.",
    "roses_out_of_range": "There is one rose for each age, so a game is played to between 1 and {limit} roses.",
    "finale_called": "The finale has been called. {next}",
    "no_setting_game": "The setting game is not being played. Say “start the setting game”, or “the setting is …”.",
    "setting_game_started": "The setting game is played once. {next}",
    "card_not_held": "Each card is played once. {player} still has {cards}.",
    "too_many_items": "A card covers as many items as its number. Name fewer, or use a higher card.",
    "nothing_to_admit": "Only an element's winner admits items, from the cards that lost it. {next}",
    "item_not_offered": "“{item}” is not left over from an element that you won. Try “I admit everything”.",
    "veto_with_card_down": "{player} has a card face down. Veto once the cards are shown.",
    "nothing_to_veto": "A veto strikes items that are in the setting. Name them once their cards are shown.",
    "no_veto": "Each player has one veto, to use with no card face down. {next}",
    "item_not_in": "“{item}” is not in the setting. So far it is: {setting}.",
    "no_open_thread": "{player} has no open thread, and a scene needs one: {ways_on}",
    "age_unknown": "“{age}” is not one of the six ages. Open now: {ages}.",
    "age_won": "{player} has won {age}, and each age is won once. Open now: {ages}.",
    "age_out_of_order": "This table plays the ages in order. Say “my age is {age}”.",
    "rose_not_for_the_young": (
        "The Rose of {rose} is never sought in Youth or Coming of Age. Choose another rose, or a later age."
    ),
    "rose_unknown": "“{rose}” is not on the list of roses. Say “I propose the Rose of {rose}” for a vote. {roses}",
    "rose_unlisted": "“{rose}” is not on the list of roses, so there is nothing to strike. Ask “which roses are free”.",
    "rose_struck": "This table has struck the Rose of {rose}. {roses}",
    "rose_not_struck": "The Rose of {rose} has not been struck, so it needs no restoring. {next}",
    "rose_captured": "{player} has captured the Rose of {rose}, and a rose is captured once. {roses}",
    "no_vote": "No new rose has been proposed. The active player can say “I propose the Rose of …”.",
    "not_a_voter": "Each of the other players votes once on a new rose. {next}",
    "not_a_first_scene": "The compass and its word are for a first scene; after that the thread gives both. {leads}",
    "compass_own_direction": "{player} holds {direction}, and cannot be their own antagonist. Spin again.",
    "spin_first": "The word comes from a direction's list. First say “spin the compass”, or “the compass shows …”.",
    "word_not_listed": "“{word}” is not on the list for {direction}. {words}",
    "word_unknown": "“{word}” is on no direction's list. {next}",
    "no_thread_yet": "{player} has not played a first scene, so has no thread yet. {next}",
    "thread_not_open": "No such thread is open. {leads}",
    "thread_not_latest": "That thread must wait: the choice is among those of the latest memory that has any. {leads}",
    "which_thread": "Which thread: {any_thread}? Say “I follow” and its word.",
    "trait_not_held": "{player} has no trait “{trait}”. {traits}",
    "count_too_low": "That takes at least one. Say it again with a number from one up.",
    "plate_short": "The plate holds {on_plate}, and no more can be spent. Extra fives and sixes refill it.",
    "nobody_to_call": "A plate coin calls another character, and none is within reach. Use traits or your own coins.",
    "coin_on_self": "A plate coin calls another character, never your own. {helpers}",
    "coin_on_antagonist": "{player} is the antagonist, who is called only if nobody else can be. {helpers}",
    "helper_passed": "{player}'s character has passed through the door, beyond a coin's call. {helpers}",
    "no_coin_to_hand_over": "Plate coins are spent before the roll, and not that many are waiting for a helper. {next}",
    "coins_short": "{player} has {own_coins} of their own. A coin is gained by refusing help, or left over from a win.",
    "no_coins_to_give": "Only a personal coin from an earlier scene can be given, and nobody has one. {next}",
    "coin_too_new": "A coin cannot be given in the scene that brought it. {player} can give it in a later one.",
    "gift_from_active": "The active player's own coins are spent, not given: “I spend my own coin”. {helpers}",
    "only_to_active": "Coins and dice go only to the scene being played, which is {active}'s.",
    "not_called": "Only someone who was handed a plate coin helps or refuses. {next}",
    "already_answered": "{player} has answered for that coin. Say “undo” if it was a slip.",
    "nothing_to_return": "Only a coin left unrolled by a win goes back to the plate, and only until the next roll.",
    "not_enlightened": "Only an Enlightened Being lends dice. Others can give a coin of their own.",
    "dice_short": "{player} has {to_lend} left to lend. Both come back when their turn is skipped.",
    "not_your_roll": "These are {active}'s dice. Say “{active} rolled …” to report them.",
    "scene_incomplete": "The scene needs {lacking} before the roll. {next}",
    "helper_not_named": "A coin is rolled only when someone has taken it and helps. {next}",
    "helpers_silent": "The coins are rolled together, so {every_player} must first say “I help” or “I refuse”.",
    "wrong_dice_count": "This roll is {due}, and I heard {heard}. Say one face for each die, or “roll the dice”.",
    "not_a_face": "A die shows 1 to 6. Say the faces again, or “roll the dice”.",
    "trait_empty": "A trait needs a word or two. Say “my trait is …”, or “suggest a trait”.",
    "trait_too_long": "A trait is a few short words, {limit} at most. Say a shorter one, or “suggest a trait”.",
    "trait_named": "A scene gives one trait, and it is named. To change it, say “correct the last trait to …”.",
    "trait_held": "{player} has “{trait}” already. Name another, or say “suggest a trait”.",
    "no_threads_after_loss": "No threads lead from a lost memory. {next}",
    "threads_named": "A win opens three threads, and all three are named. {next}",
    "thread_own_direction": "{player} holds {direction}, and no new thread runs a player's own way. {next}",
    "thread_direction_used": (
        "Each new thread runs a different way, and {direction} is named. "
        "To change it, say “correct the {direction} thread to …”."
    ),
    "which_direction": "“{word}” is on more than one list. Say which thread it is: {any_direction}.",
    "needs_no_thread": "That is for a pilgrim who still seeks roses, and {player} does not. {next}",
    "thread_still_open": "That is for a pilgrim with no open thread, and {player} has one to follow. {right_way_round}",
    "nowhere_to_jump": "A jump needs a thread with something open, and there is none: {ways_on}",
    "host_has_no_thread": "{player}'s thread has nothing open, so it cannot be joined: {ways_on}",
    "nobody_stranded": "An invitation is for a pilgrim with no open thread, and there is none. {next}",
    "cannot_invite": "An invitation comes from a pilgrim whose own thread has something open. {next}",
    "nothing_to_share": "Traits are shared after a jump or an invitation, and can be changed until the next roll.",
    "trait_not_shareable": "{player} had no trait “{trait}” when the threads joined. Name one of those they had.",
    "too_many_traits": "Half of each kind are shared, which is {limit} {kind} here. Name fewer.",
    "rebirth_off": "This table plays without rebirth. Say “house rule: rebirth” to allow it.",
    "must_climb": "For {player} only the steps remain. Say “I climb the steps”.",
    "too_few_roses": "The Palace opens on the turn after {needed}, and {player} is not there yet. {next}",
    "journey_over": "{player}'s character has finished the journey. {next}",
    "roses_all_laid": "Every rose is laid. Tell the lessons, then say “I pass through the door”.",
    "rose_not_in_hand": "The Rose of {rose} is not among those left to lay. Say “I lay a rose” for the next.",
    "lessons_all_told": "Every trait has had its lesson. What remains is “I pass through the door”.",
    "plate_out_of_range": "The plate holds from 0 to {cap} coins, the table's wealth. Give a number in that range.",
    "coins_out_of_range": "A player holds from 0 to {limit} coins. Give a number in that range.",
    "no_trait_to_correct": "There is no such trait to correct. Say it as it stands: “correct the trait … to …”.",
    "no_thread_to_correct": "Only an open thread's word can be corrected, and no such thread is open.",
}

_MOMENTS = {
    ("scene", "aftermath"): "The trait and the threads come after the roll.",
    ("rescue", "aftermath"): "The trait comes once the coins are settled.",
    ("steps", "final"): "The steps are climbed first.",
    ("scene", "final"): "That belongs to the final scene, on the steps of the Palace.",
    ("rescue", "scene"): "That is done before the roll, and the pool has been rolled.",
    ("aftermath", "scene"): "This scene has been rolled, and must be finished first.",
}
_STAGES = {
    "scene": "This scene must be played out first.",
    "rescue": "The scene still hangs on its coins.",
    "aftermath": "This scene must be finished first.",
    "steps": "The memories are done, and the Palace is in sight.",
    "final": "The final scene is under way.",
}
_LACKING = {
    "thread": "a thread",
    "compass": "a spin of the compass",
    "age": "an age",
    "rose": "a rose",
    "word": "a word",
}
_SHOWN = 5

Facts = dict[str, Any]


def _next(facts: Facts, view: PilgrimageView) -> str:
    return prompt(view)


def _some(label: str, items: tuple[str, ...]) -> str:
    return f"{label} {listed(items[:_SHOWN], 'or')}." if items else ""


def _leads(facts: Facts, view: PilgrimageView) -> str:
    leads = view.players[view.active].leads if view.active else ()
    return f"Follow {names.threads(leads, 'or')}." if leads else _next(facts, view)


def _traits(facts: Facts, view: PilgrimageView) -> str:
    sheet = view.players.get(facts["player"])
    held = sheet.positive + sheet.negative if sheet else ()
    return f"They have {names.quoted(held)}." if held else "Traits are gained after each scene."


def _words(facts: Facts, view: PilgrimageView) -> str:
    return _some("Say “suggest a word”, or take one such as", lists.WORDS[facts["direction"]])


def _free_directions(facts: Facts, view: PilgrimageView) -> str:
    held = {sheet.direction for sheet in view.players.values()}
    free = [direction for direction in lists.DIRECTIONS if direction not in held]
    return listed([each for each in free if each in lists.CARDINALS] or free) or "none"


_DERIVED: dict[str, Callable[[Facts, PilgrimageView], str]] = {
    "next": _next,
    "right_way_round": lambda facts, view: (
        f"It goes the other way: say “{facts['player']} invites {facts['guest']}”."
        if "guest" in facts
        else _next(facts, view)
    ),
    "leads": _leads,
    "traits": _traits,
    "words": _words,
    "free_directions": _free_directions,
    "moment": lambda facts, view: _MOMENTS.get((facts["stage"], facts["wanted"])) or _STAGES[facts["stage"]],
    "any_player": lambda facts, view: listed(facts["players"], "or"),
    "every_player": lambda facts, view: listed(facts["players"]),
    "any_direction": lambda facts, view: listed(facts["directions"], "or"),
    "any_thread": lambda facts, view: listed((f"{way} ({word})" for way, word in facts["threads"]), "or"),
    "in_play": lambda facts, view: listed(view.directions),
    "cards": lambda facts, view: listed(facts["ranks"]),
    "setting": lambda facts, view: f"“{view.setting}”",
    "ways_on": lambda facts, view: names.ways_on(view) if view.phase == "stranded" else _next(facts, view),
    "ages": lambda facts, view: listed(names.options(view, "choose_age", "age")) or "those not yet won",
    "roses": lambda facts, view: _some("Try", names.roses_to_offer(view)) or prompt(view),
    "helpers": lambda facts, view: _some("A plate coin can go to", names.options(view, "spend_coin", "helper")),
    "on_plate": lambda facts, view: counted(facts["plate"], "coin"),
    "own_coins": lambda facts, view: counted(facts["coins"], "coin"),
    "to_lend": lambda facts, view: names.dice(facts["dice"]),
    "due": lambda facts, view: names.dice(facts["dice"]),
    "heard": lambda facts, view: counted(facts["said"], "face"),
    "lacking": lambda facts, view: listed(_LACKING[part] for part in facts["missing"]),
    "kind": lambda facts, view: "positive" if facts["positive"] else "negative",
    "needed": lambda facts, view: counted(view.roses_needed, "rose"),
}

_WITH_NOBODY_NAMED = {
    "not_seated": "Nobody is seated yet. A seat is taken as in “Eric plays Cherak”.",
    "not_away": "Nobody has stepped away. {next}",
}


def refuse(refusal: Refusal, view: PilgrimageView) -> str:
    if shared := table.refuse(refusal):
        return shared
    template = SENTENCES[refusal.code]
    if not refusal.facts.get("player"):
        template = _WITH_NOBODY_NAMED.get(refusal.code, template)
    return template.format_map(Fields(refusal.facts, view, _DERIVED)).strip()
