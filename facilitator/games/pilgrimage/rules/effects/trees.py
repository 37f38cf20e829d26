"""Changes to a thread tree, which keep its list of open threads true."""

from collections.abc import Iterable
from typing import Any

from facilitator.games.pilgrimage.rules.pieces import Lead, Memory, Tree
from facilitator.games.pilgrimage.rules.state import State


def with_memories(state: State, number: int, memories: Iterable[Memory]) -> State:
    memories = tuple(memories)
    leads = tuple(
        Lead(parent=memory.scene, direction=thread.direction, word=thread.word)
        for memory in memories
        for thread in memory.threads
        if thread.fate == "open"
    )
    tree = Tree(player=memories[0].player, character=memories[0].character, memories=memories, leads=leads)
    return state.but(trees=(*state.trees[:number], tree, *state.trees[number + 1 :]))


def with_thread(memories: Iterable[Memory], parent: int | None, direction: str, /, **changes: Any) -> list[Memory]:
    def changed(memory: Memory) -> Memory:
        threads = (thread.but(**changes) if thread.direction == direction else thread for thread in memory.threads)
        return memory.but(threads=tuple(threads))

    return [changed(memory) if memory.scene == parent else memory for memory in memories]


def yielded(memory: Memory) -> Memory:
    threads = (thread.but(fate="yielded") if thread.fate == "open" else thread for thread in memory.threads)
    return memory.but(threads=tuple(threads))
