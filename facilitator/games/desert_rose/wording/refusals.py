"""Why a move was refused, and what can be done instead."""

from collections.abc import Callable
from typing import Any

from facilitator.core.awaiting import allows
from facilitator.core.game import Refusal
from facilitator.games.desert_rose.rules.cards import MOTIVES
from facilitator.games.desert_rose.rules.chips import COLOURS
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import examples, names
from facilitator.games.desert_rose.wording.guide import next_step
from facilitator.language import table
from facilitator.language.wording import Fields
from facilitator.text import counted, listed

# Besides a refusal's facts, a sentence may use the fields of `_DERIVED`.
SENTENCES = {
    "game_over": "The game is over. Say “undo” to go back into it.",
    "not_begun": "That has to wait until the game has begun. {next}",
    "already_begun": "That belongs to set-up, and the game has begun. {next}",
    "who": "Who is that{among}? Say it again with the player's name.",
    "nobody_seated": "Nobody has a seat yet. Take one first, as in “{seat}”.",
    "not_seated": "{player} has no seat in this game. To take one, say “{player} plays” and a character's name.",
    "already_seated": "{player} already plays {character}. For a new name, say “{player}'s character is called …”.",
    "table_full": "The Desert Rose seats at most {limit}. Someone would have to leave the game first.",
    "too_late_to_sit": "Nobody joins once Act IV has begun. Pull up a chair and watch the end.",
    "too_few_players": "The game needs at least {least} players. Seat another, as in “{seat}”.",
    "drives_missing": "Every character needs Drives before you begin: {everyone} still must choose. {next}",
    "primary_shared": "With four players or fewer, each needs a different primary Drive. {next}",
    "no_such_drive": "The Drives are Peace, Control, Empathy and Hedonism. Say it again with those.",
    "same_drive": "The primary and secondary Drives must differ. Try “{player}'s drives are {free_drives}”.",
    "drives_taken": "{other} has those Drives in that order, and no two may. {free_drives} would do for {player}.",
    "primary_taken": "With four players or fewer, nobody may share {other}'s primary Drive. {free_drives} would do.",
    "drives_fixed": "Drives are chosen once. If they were a slip, say “correct {player}'s drives to {free_drives}”.",
    "needs_drives": "{player} is not in the game without Drives. Say, for one, “{player}'s drives are {free_drives}”.",
    "chips_unpaired": "Each colour needs a Drive. Name them in pairs, as in “black is Peace, red is Control”.",
    "no_such_colour": "Chips can be {colours}. Say it again with the nearest of those.",
    "colour_shared": "One colour cannot stand for both {short}. Say it again with {colour} for only one of them.",
    "no_such_motive": "Pick one of the six Motives: {motives}.",
    "motive_fixed": "Motives are settled once a player is in the game. {player} can peek to see theirs.",
    "motives_are_printed": "With the printed cards, pick a Motive card. Keep it face down, and tell it at the end.",
    "motives_unlisted": "The Motives have no numbers for {player} yet. Say “let me choose my Motive” first.",
    "no_such_number": "The Motives are numbered from 1 to {limit}. “Let me peek” shows them again.",
    "motive_too_soon": "Motives stay secret until the Rose is won. Show yours in what your character does.",
    "motive_known": "I know {player}'s Motive already. It is shown when the game is over.",
    "cards_chosen": "Which cards you play with is settled before “begin”. To change them, “undo” back to set-up.",
    "cards_are_dealt": "I deal the cards in this game, and say so when the Rose is drawn. {next}",
    "nothing_drawn": "No Act III card is waiting to be told. For a slip, say “undo”. {next}",
    "not_the_drawer": "That card is {player}'s. Say “{player} drew the Rose” or “{player} did not draw the Rose”.",
    "must_be_the_rose": "That was the deck's last card, so it is the Rose. Say “I drew the Rose”, or “undo” to a slip.",
    "draw_untold": "First, is {player}'s Act III card the Rose? Say “I drew the Rose” or “I did not draw the Rose”.",
    "name_the_card": "I cannot see printed cards, and they have no numbers. Say what is on it: “a card of two Peace”.",
    "number_the_card": "I deal the cards in this game, so name one by its number. {player} holds {held}.",
    "not_in_deck": "The deck does not hold {described}. Read it again. Tokens beside a card come after “plus”.",
    "card_used": "The deck holds {described} {times}, and no copy is left to use. Read it again, or “undo” a slip.",
    "too_few_cards": "By my count {player} holds {hand}, which does not cover that. Check it, or “undo” a slip.",
    "no_tokens_on_it": "That is an Act III card, which has no tokens on it. Play it in a bid instead.",
    "is_away": "{player} has stepped away. Say “{player} is back” first.",
    "not_away": "{player} has not stepped away, and can play on. {next}",
    "has_left": "{player} has left the game. To rejoin it, say “{player} is back”.",
    "is_dead": "{character} is dead, and the dead neither frame, ante nor bid. {player} can still give.",
    "not_your_scene": "Scenes are framed in turn, and this turn is not {player}'s. {next}",
    "cannot_frame": "Framing takes the ante of {ante}, and {player} has {total}. {cash_or}Say “I pass my scene”.",
    "no_passing": "Nobody passes from Act III on. {next}",
    "no_scene": "No scene has been framed yet. {next}",
    "scene_under_way": "This scene has to end first. {next}",
    "conflict_settled": "This conflict is settled. {next}{or_another}",
    "conflict_unsettled": "Another conflict can follow once this one is won. {next}",
    "one_last_conflict": "Act IV is a single conflict, and no other follows it. {next}",
    "rose_is_drawn": "The Rose is drawn, so the next conflict is Act IV. Say “end the scene”.",
    "was_unopposed": "Nobody opposed this scene, so there is no conflict for another to follow. Say “end the scene”.",
    "framer_is_out": "Every conflict has the scene's framer in it, and {player} is out of it. Say “end the scene”.",
    "framer_lacks_ante": "The framer antes again, and {player} has {total}. {cash_or}Take a gift, or end the scene.",
    "nobody_to_oppose": "Another conflict needs an opponent, and nobody can ante against {player}. End the scene.",
    "no_tie": "A tie is settled only when all who are still in are level, with no token or card left. {next}",
    "in_epilogue": "The epilogue has no scenes or conflicts. Say “my epilogue is …”, or “next act” to end the game.",
    "not_epilogue": "Epilogues come after Act IV. {next}",
    "no_ante": "Act IV has no ante: all the living were in from its start. {next}",
    "already_anted": "{player} has paid the ante already. {next}",
    "antes_closed": "Nobody joins once the bidding has started. {player} can still give tokens to someone who is in.",
    "cannot_ante": "The ante is {ante}, and {player} has {total}. {cash_or}Ask for a gift, or sit this one out.",
    "wrong_ante": "{player}'s ante is exactly {due_tokens}. Say “{ante_example}”, or just “I ante”.",
    "no_opponent": "Bidding takes an opponent. Someone says “I ante”, or else say “no conflict”.",
    "opposed": "The ante of {everyone} is in the pot, so there is a conflict. Say “start the bidding”.",
    "bidding_not_started": "The bidding has not started. {next}",
    "bidding_under_way": "The bidding goes on until only one is left in. {next}",
    "not_your_bid": "Bids go clockwise, and it is {to_bid}'s turn. {player} can wait, or say “I drop out”.",
    "not_in_conflict": "{player} is not in this conflict, but can give tokens to someone who is. {next}",
    "last_one_in": "{player} is the only one in, so there is nothing to drop out of. {next}",
    "empty_bid": "A bid adds at least one token or card. {next}",
    "bid_needs_token": "An Act III card needs at least one token in the bid with it. Add one, or say “I drop out”.",
    "negative_count": "A count of tokens cannot be below zero. Say it again with the number you mean.",
    "too_few_tokens": "{player} has too little {short} for that, holding {piles}. {cash_or}Name tokens from those.",
    "no_such_card": "{player} has no card {number}, and holds {held}. Cards keep the number they came with.",
    "no_cards": "{player} holds no cards. They are won in conflicts.",
    "which_card": "Which of {player}'s cards: {numbers}? Say it again with the number.",
    "cannot_cash": "{player}'s card {number} is an Act III card, which has no tokens on it. Play it in a bid instead.",
    "choice_too_large": "No card is worth more than {limit} tokens. Name {limit}, or leave the tokens unsaid.",
    "empty_gift": "A gift is tokens or cards. Name them, as in “I give one Peace to {to}”.",
    "to_oneself": "{player} would be on both ends of that. Name another player.",
    "ante_comes_first": "A framer antes before giving, and that would leave {player} short. Ante first, or give less.",
    "no_deaths_yet": "No player's character can die before Act III. Tell of something that they will get over.",
    "already_dead": "{character} is dead already. If that was a slip, say “{player} is alive after all”.",
    "no_winner": "Only a conflict's winner declares a death, before that scene ends. {next}",
    "not_the_winner": "Only the conflict's winner can declare a death. That is for {winner} to say.",
    "did_not_lose": "Only one who lost this conflict can die of it. That means {mortal}.",
    "rose_not_found": "Act III goes on until the Rose is found. To cut it short, say “go to the finale”.",
    "finale_unsettled": "Act IV ends only when the Rose is won. {next}",
    "finale_reached": "You have reached the finale already. {next}",
    "pile_out_of_range": "A pile holds from 0 to {limit} tokens. Say it again with a number in that range.",
    "no_stakes_yet": "{player} has been in no scene, so has no stakes to correct. In a scene, say “my stakes are …”.",
    "no_such_scene": "{player}'s latest scene is number {latest}. Name that or an earlier one, or give no number.",
    "not_dead": "{character} is alive, so there is nothing to correct. {next}",
}


def _next(facts: dict[str, Any], view: TableView) -> str:
    step = next_step(view)
    return f"{step.task} Say “{step.say[0]}”." if step.say else step.task


def _cash_or(facts: dict[str, Any], view: TableView) -> str:
    hint = examples.cash(view, facts["player"])
    return f"“{hint.plain}” may help. " if hint else ""


_DERIVED: dict[str, Callable[[dict[str, Any], TableView], object]] = {
    "next": _next,
    "cash_or": _cash_or,
    "or_another": lambda facts, view: " Or say “another conflict”." if allows(view, "another_conflict") else "",
    "described": lambda facts, view: names.printed_card(facts["face"]),
    "times": lambda facts, view: "once" if facts["copies"] == 1 else "twice",
    "hand": lambda facts, view: names.hand(view.players[facts["player"]].held),
    "seat": lambda facts, view: examples.seat(view).plain,
    "among": lambda facts, view: f": {listed(facts['players'], 'or')}" if facts["players"] else "",
    "everyone": lambda facts, view: listed(facts["players"]),
    "character": lambda facts, view: view.players[facts["player"]].character,
    "free_drives": lambda facts, view: examples.free_drives(view, facts["player"]),
    "motives": lambda facts, view: listed(map(names.motive, MOTIVES), "or"),
    "colours": lambda facts, view: listed(COLOURS, "or"),
    "ante": lambda facts, view: view.ante,
    "ante_example": lambda facts, view: examples.ante(view, facts["player"]).plain,
    "due_tokens": lambda facts, view: counted(facts["due"], "token"),
    "total": lambda facts, view: counted(view.players[facts["player"]].tokens.total, "token"),
    "piles": lambda facts, view: names.tokens(view.players[facts["player"]].tokens),
    "short": lambda facts, view: names.drives(facts["drives"], "and"),
    "held": lambda facts, view: names.cards(card.number for card in view.players[facts["player"]].held),
    "numbers": lambda facts, view: listed(facts["cards"], "or"),
    "to_bid": lambda facts, view: view.to_bid,
    "mortal": lambda facts, view: listed((view.players[n].character for n in facts["losers"]), "or") or "nobody now",
}


def refuse(refusal: Refusal, view: TableView) -> str:
    return table.refuse(refusal) or SENTENCES[refusal.code].format_map(Fields(refusal.facts, view, _DERIVED))
