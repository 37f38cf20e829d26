"""What to do next, for a table that has read no rulebook."""

from facilitator.core.awaiting import allows, waits_for
from facilitator.games.desert_rose.rules.scene import FESTIVAL, FINALE, MASQUERADE, Scene
from facilitator.games.desert_rose.rules.state import MAX_PLAYERS, MIN_PLAYERS
from facilitator.games.desert_rose.rules.tokens import DRIVES
from facilitator.games.desert_rose.rules.view import TableView
from facilitator.games.desert_rose.wording import examples, names
from facilitator.games.desert_rose.wording.announcements import who_could_join
from facilitator.language.wording import Guide, Hint, hinted
from facilitator.text import counted, listed

_BACKDROPS = {
    1: "A great parade carries the Rose through the city, and its din hides any whisper.",
    2: "It is the night of the masked ball, where deals are struck behind the dancing.",
    3: "It is festival day, the shrine is barely guarded, and any scene may turn up the Rose.",
}


def guide(view: TableView) -> Guide:
    step = next_step(view)
    if view.over:
        return step
    asides = examples.asides(view, step.who[0]) if step.who else []
    latecomers = [name for name, player in view.players.items() if view.act and not (player.primary or player.left)]
    returning = [examples.back(name) for name, player in view.players.items() if player.away]
    also = (*(examples.drives(view, name) for name in latecomers), *map(step.hint, step.also), *asides, *returning)
    return hinted(step=step.step, who=step.who, task=step.task, why=step.why, say=map(step.hint, step.say), also=also)


def next_step(view: TableView) -> Guide:
    """The guide without what may be said at any time."""
    if view.over:
        return _telling(view) or hinted(
            step="over", who=(), task="The story is told.", why="Every Motive is out in the open.", say=()
        )
    if view.phase == "setup":
        return _setup(view)
    if waited_for := waits_for(view, "come_back"):
        return _waiting(view, waited_for)
    if view.phase == "epilogue":
        return _epilogue(view)
    if view.scene is None:
        assert view.framer is not None
        return _framing(view, view.framer)
    if view.drawing:
        return _drawing(view, view.drawing)
    if view.tied:
        return _tie(view)
    if view.phase == "outcome":
        return _outcome(view, view.scene)
    if view.phase == "bidding":
        assert view.to_bid is not None
        return _bidding(view, view.to_bid)
    return _finale(view, view.scene) if view.act == FINALE else _antes(view, view.scene)


def _sayings(*some: Hint | bool | None) -> tuple[Hint, ...]:
    return tuple(saying for saying in some if isinstance(saying, Hint))


def _setup(view: TableView) -> Guide:
    seat = len(view.players) < MAX_PLAYERS and examples.seat(view)
    tone = view.tone is None and examples.TONE
    if len(view.players) < MIN_PLAYERS:
        return hinted(
            step="seats",
            who=(),
            task="Clockwise round the table, say who plays whom.",
            why="A lost city appears for three days a year, and only one of you can escape it, with the Desert Rose. "
            "Two to six can play. Invent a character from any world, and agree on how serious the story is.",
            say=_sayings(seat),
            also=_sayings(tone),
        )
    seats = list(view.players)
    also = _sayings(tone, examples.origin(seats[0]), examples.first(seats[-1]), examples.order(view))
    also += _sayings(examples.other_cards(view), examples.chips(view))
    if unready := waits_for(view, "set_drives"):
        clash = all(view.players[name].primary for name in unready)
        meanings = "; ".join(f"{drive.title()} is {names.DRIVE_MEANINGS[drive]}" for drive in DRIVES)
        return hinted(
            step="drives",
            who=unready,
            task=f"{listed(unready)}: "
            + ("one of you needs another primary Drive." if clash else "choose two Drives."),
            why=f"Drives are why a character acts, and the first gives the most tokens. {meanings}.",
            say=_sayings(examples.drives(view, unready[0]), seat),
            also=also,
        )
    if picking := next((each.players for each in view.awaited if each.move == "take_motive"), ()):
        return hinted(
            step="motive",
            who=picking,
            task=f"{listed(picking)}: pick a Motive by its number, or begin.",
            why="Only you have seen the numbers, so yours gives nothing away. “Let me peek” shows them again.",
            say=(*examples.motives(view, picking[0]), examples.BEGIN),
            also=also,
        )
    motive = (
        "picks a Motive card, your secret reason for wanting the Rose. Keep it face down until the end."
        if view.printed
        else "a secret Motive for wanting the Rose. Choose yours now, or be dealt one and peek at it."
    )
    return hinted(
        step="begin",
        who=(),
        task="Begin when everyone has a seat.",
        why=f"Each of you gets ten tokens, and {motive}",
        say=_sayings(examples.BEGIN, seat),
        also=(*examples.motives(view, seats[0]), *also),
    )


def _waiting(view: TableView, names_away: tuple[str, ...]) -> Guide:
    away = [name for name in names_away if view.players[name].away]
    wanted = [name for name in away if view.players[name].alive and view.players[name].primary]
    name = view.to_bid or wanted[0]
    return hinted(
        step="waiting",
        who=(),
        task=f"The game waits for {listed(wanted, 'or')}.",
        why="Everyone who could move has stepped away.",
        say=(examples.back(name), examples.leaves(name)),
    )


def _framing(view: TableView, framer: str) -> Guide:
    may_pass = view.act < FESTIVAL
    also = _sayings(may_pass and examples.NEXT_ACT, examples.TO_THE_FINALE)
    if not allows(view, "frame"):
        return hinted(
            step="short_of_ante",
            who=(framer,),
            task=f"{framer}: you lack the ante of {view.ante}, so pass or cash a card.",
            why="Framing a scene takes the ante in tokens. Everyone gets more when the next act begins.",
            say=_sayings(examples.PASS, examples.cash(view, framer)),
            also=also,
        )
    if may_pass and _has_framed(view, framer) and not _anyone_could_oppose(view, framer):
        return hinted(
            step="act_spent",
            who=(framer,),
            task=f"Nobody has the tokens to oppose {framer}: move on to the next act.",
            why="Everyone should have a conflict in each act, but the table may move on without.",
            say=(examples.NEXT_ACT, examples.FRAME),
            also=also,
        )
    hint = " Let your Motive show." if view.act == MASQUERADE and view.reminded else ""
    return hinted(
        step=f"frame_act_{view.act}",
        who=(framer,),
        task=f"{framer}: frame a scene{', or pass' if may_pass else ''}.{hint}",
        why=f"{_BACKDROPS[view.act]} Say where your character is, who else is there, and what they are after.",
        say=_sayings(examples.FRAME, may_pass and examples.PASS),
        also=also,
    )


def _has_framed(view: TableView, name: str) -> bool:
    return any(scene.act == view.act and scene.framer == name for scene in view.scenes)


def _anyone_could_oppose(view: TableView, framer: str) -> bool:
    others = (player for name, player in view.players.items() if name != framer and not (player.away or player.left))
    return any(player.tokens.total >= view.ante for player in others)


def _antes(view: TableView, scene: Scene) -> Guide:
    if scene.opponents:
        return _opposed(view, scene)
    joining = _joining(view)
    if scene.framer not in scene.stakes:
        harm = "From now on, stakes can be deadly." if view.act == FESTIVAL else "No lasting harm to each other yet."
        return hinted(
            step="stakes",
            who=(scene.framer,),
            task=f"{scene.framer}: describe the scene, and state your stakes.",
            why=f"Stakes are what your character gets if nobody stops them. {harm}",
            say=(examples.stakes(view, scene.framer),),
            also=(*joining, examples.NO_CONFLICT),
        )
    draw = " and draws an Act III card, which may be the Rose" if view.act == FESTIVAL else ", but no prize"
    why = (
        "Unopposed, a further conflict wins nothing."
        if scene.earlier
        else f"Unopposed, {scene.framer} gets the stakes{draw}."
    )
    if not view.could_join:
        task = f"{who_could_join(view)} {scene.framer}: tell how it goes."
        return hinted(step="unopposed", who=(), task=task, why=why, say=(examples.NO_CONFLICT, examples.END_SCENE))
    return hinted(
        step="oppose",
        who=view.could_join,
        task=f"{listed(view.could_join, 'or')}: to stand in {scene.framer}'s way, ante {counted(view.ante, 'token')}.",
        why=f"A conflict's winner takes the antes and {counted(view.ante, 'card')} to cash or bid. {why}",
        say=(joining[0], examples.NO_CONFLICT, *joining[1:]),
        also=(examples.ante(view, view.could_join[0]),),
    )


def _joining(view: TableView) -> list[Hint]:
    return [examples.joins(name) for name in view.could_join]


def _stakes(view: TableView, silent: tuple[str, ...]) -> list[Hint]:
    return [examples.stakes(view, name) for name in silent[:1]]


def _opposed(view: TableView, scene: Scene) -> Guide:
    silent = tuple(name for name in scene.still_in if name not in scene.stakes)
    first = f"{listed(silent)}: state your stakes. Then start" if silent else "Start"
    return hinted(
        step="antes",
        who=(*silent, *view.could_join),
        task=f"{first} the bidding. {who_could_join(view)}",
        why="Everyone in the conflict should know what the others stand to win. Once the bidding starts, nobody joins.",
        say=(examples.START_BIDDING, *_stakes(view, silent), *_joining(view)),
    )


def _finale(view: TableView, scene: Scene) -> Guide:
    silent = tuple(name for name in scene.still_in if name not in scene.stakes and not view.players[name].away)
    return hinted(
        step="finale",
        who=silent,
        task=f"{scene.framer}: describe how everyone closes in on the Rose. State your stakes, and start the bidding.",
        why="This is the last conflict, and its winner escapes with the Rose. Anyone, even the dead, may give tokens.",
        say=(examples.START_BIDDING, *_stakes(view, silent)),
    )


def _bidding(view: TableView, bidder: str) -> Guide:
    player = view.players[bidder]
    bid = examples.bid(view, bidder)
    # A table that says whatever comes first would otherwise bid away all it has in the first scene.
    costly = view.act != FINALE and player.bid + examples.behind(view, bidder) > view.pot
    return hinted(
        step="bid",
        who=(bidder,),
        task=f"{bidder}: " + ("add to your bid, or drop out." if bid else "drop out, unless someone gives you more."),
        why="With each bid, tell what your character does, in the spirit of the Drive you add most of. "
        "The last one in wins, and every token bid is lost, so a deal may be cheaper than a fight.",
        say=_sayings(examples.DROP_OUT, bid) if costly else _sayings(bid, examples.DROP_OUT),
        also=_sayings(bool(player.held and player.tokens.total) and examples.bid(view, bidder, with_card=True)),
    )


def _tie(view: TableView) -> Guide:
    return hinted(
        step="tie",
        who=(),
        task=f"{listed(view.tied)} are level, with nothing left: settle the tie.",
        why=f"It goes to {view.tied[0]}, who got there first. Before that, anyone may break it with a gift.",
        say=(examples.SETTLE_TIE,),
    )


def _drawing(view: TableView, drawer: str) -> Guide:
    who = waits_for(view, "report_draw")
    return hinted(
        step="draw",
        who=who,
        task=f"{drawer}: draw an Act III card. Is it the Rose?"
        if who
        else f"Draw {drawer}'s Act III card. Is it the Rose?",
        why="The Rose is shown at once. Any other card stays secret, until it is played in a bid.",
        say=examples.draws(view),
    )


def _outcome(view: TableView, scene: Scene) -> Guide:
    teller = scene.winner or scene.framer
    victims = next((each.options["victim"] for each in view.awaited if each.move == "declare_dead"), ())
    why = "Tell it up to your stakes, and no further. You may share what you won."
    if victims:
        why += " You may also declare a loser's character dead."
    if view.rose and view.act == FESTIVAL:
        why += " When this scene ends, everyone comes for the Rose."
    here = not (view.players[teller].away or view.players[teller].left)
    return hinted(
        step="deadly_outcome" if victims else "outcome",
        who=(teller,) if here else (),
        task=f"{teller}: tell how it turns out, then end the scene." if here else "End the scene.",
        why=why,
        say=(examples.END_SCENE, *(examples.dies(view, name) for name in victims)),
        also=_sayings(allows(view, "another_conflict") and examples.ANOTHER_CONFLICT),
    )


def _epilogue(view: TableView) -> Guide:
    if untold := waits_for(view, "tell_epilogue"):
        return hinted(
            step="epilogue",
            who=untold,
            task=f"{listed(untold)}: tell what becomes of your character, if you like.",
            why="There are no more conflicts. “Next act” ends the game, and shows every Motive.",
            say=(examples.epilogue(view, untold[0]), examples.NEXT_ACT),
            also=map(examples.tells, waits_for(view, "tell_motive")),
        )
    end = hinted(step="end", who=(), task="End the game.", why="Every Motive will be shown.", say=(examples.NEXT_ACT,))
    return _telling(view) or end


def _telling(view: TableView) -> Guide | None:
    if not (untold := waits_for(view, "tell_motive")):
        return None
    return hinted(
        step="tell_motives",
        who=untold,
        task=f"{listed(untold)}: tell your Motive.",
        why="Let the others guess first. It goes into the chronicle.",
        say=_sayings(examples.tells(untold[0]), not view.over and examples.NEXT_ACT),
    )
