"""A scene's elements: age, rose, compass or thread, place and stakes."""

from facilitator.core import table
from facilitator.core.chance import Chance
from facilitator.games.pilgrimage.rules import aftermath, checks, commands, events, lists, queries
from facilitator.games.pilgrimage.rules.handlers import Events, Handlers, fail, one_of, passed, require
from facilitator.games.pilgrimage.rules.pieces import Lead
from facilitator.games.pilgrimage.rules.state import Scene, State
from facilitator.text import fold

RULES = Handlers()


@RULES.on
def choose_age(state: State, command: commands.ChooseAge, chance: Chance) -> Events:
    scene = checks.before_roll(state)
    player = checks.by_active(state, command.player)
    age = lists.find(command.age, lists.AGES) or fail("age_unknown", age=command.age)
    require(age in queries.ages_left(state.active), "age_won", age=age, player=player)
    require(age in queries.open_ages(state), "age_out_of_order", age=queries.open_ages(state)[0])
    require(queries.suits(scene.rose, age), "rose_not_for_the_young", rose=scene.rose)
    return [events.AgeChosen(player=player, character=state.active.character, age=age)]


@RULES.on
def seek_rose(state: State, command: commands.SeekRose | commands.ProposeRose, chance: Chance) -> Events:
    checks.before_roll(state)
    player = checks.by_active(state, command.player)
    require(not lists.find(command.rose, state.struck), "rose_struck", rose=command.rose)
    rose = lists.find(command.rose, queries.all_roses(state))
    if rose is None:
        require(isinstance(command, commands.ProposeRose), "rose_unknown", rose=command.rose)
        passed(table.check_name(command.rose, None, {}))
        name = command.rose.strip()
        return [events.RoseProposed(player=player, rose=name[0].upper() + name[1:])]
    require(not (rose in lists.ADULT_ROSES and queries.too_young(state)), "rose_not_for_the_young", rose=rose)
    if rose not in queries.open_roses(state):
        holders = [who for who, sheet in state.sheets.items() if any(each.name == rose for each in sheet.roses)]
        fail("rose_captured", rose=rose, player=player if player in holders else holders[0])
    return [events.RoseSought(player=player, character=state.active.character, rose=rose)]


@RULES.on
def vote(state: State, command: commands.Vote, chance: Chance) -> Events:
    require(state.scene and state.scene.proposal, "no_vote")
    undecided = queries.undecided(state)
    voters = undecided if command.everyone else (one_of(undecided, command.player, "not_a_voter"),)
    return [events.Voted(player=voter, approve=command.approve) for voter in voters]


def count_votes(state: State) -> Events:
    scene = state.current
    if scene.proposal is None:
        return []
    voters = queries.voters(state)
    ayes = sum(voter in scene.proposal.ayes for voter in voters)
    if 2 * ayes > len(voters) or not voters:
        return [events.RoseApproved(player=scene.player, rose=scene.proposal.rose)]
    if 2 * (ayes + len(queries.undecided(state))) <= len(voters):
        return [events.RoseRejected(player=scene.player, rose=scene.proposal.rose)]
    return []


@RULES.on
def describe(state: State, command: commands.SetPlace | commands.SetStakes, chance: Chance) -> Events:
    checks.before_roll(state)
    text = checks.text(command.text)
    return [events.PlaceSet(text=text) if isinstance(command, commands.SetPlace) else events.StakesSet(text=text)]


def _first_scene(state: State) -> Scene:
    scene = checks.before_roll(state)
    require(state.active.tree is None, "not_a_first_scene", player=scene.player)
    return scene


@RULES.on
def spin(state: State, command: commands.Spin, chance: Chance) -> Events:
    _first_scene(state)
    direction = chance.pick(queries.other_directions(state))
    return [events.CompassSpun(direction=direction, antagonist=queries.antagonist(state, direction, None))]


@RULES.on
def report_compass(state: State, command: commands.ReportCompass, chance: Chance) -> Events:
    scene = _first_scene(state)
    direction = checks.direction_named(command.direction)
    require(direction != state.active.direction, "compass_own_direction", direction=direction, player=scene.player)
    require(direction in queries.other_directions(state), "direction_not_in_play", direction=direction)
    return [events.CompassReported(direction=direction, antagonist=queries.antagonist(state, direction, None))]


@RULES.on
def choose_word(state: State, command: commands.ChooseWord, chance: Chance) -> Events:
    if state.scene and state.scene.won:
        return aftermath.name_thread(state, commands.NameThread(player=command.player, word=command.word), chance)
    direction = _first_scene(state).direction or fail("spin_first")
    return [events.WordChosen(word=checks.word_of(direction, command.word))]


@RULES.on
def follow_thread(state: State, command: commands.FollowThread, chance: Chance) -> Events:
    checks.before_roll(state)
    player = checks.by_active(state, command.player)
    require(state.active.tree is not None, "no_thread_yet", player=player)
    direction = command.direction and checks.direction_named(command.direction)

    def fitting(leads: tuple[Lead, ...]) -> list[Lead]:
        by_direction = [lead for lead in leads if not direction or lead.direction == direction]
        return [lead for lead in by_direction if not command.word or fold(lead.word) == fold(command.word)]

    leads = fitting(queries.leads(state, state.active))
    if not leads:
        fail("thread_not_latest" if fitting(queries.open_threads(state, state.active)) else "thread_not_open")
    choices = sorted({(lead.direction, lead.word) for lead in leads})
    require(len(choices) == 1, "which_thread", threads=[list(choice) for choice in choices])
    lead = leads[-1]
    antagonist = queries.antagonist(state, lead.direction, lead.parent)
    return [events.ThreadFollowed(player=player, character=state.active.character, antagonist=antagonist, **dict(lead))]
