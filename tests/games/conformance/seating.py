"""Changes of seat, which every bot makes alike."""

MOVES = ("order_seats", "move_seat", "swap_seats")


def reseating(move, view, rng):
    """The fields of a legal one, with its player."""
    order = rng.sample(list(view.players), len(view.players))
    if move == "order_seats":
        return {"order": tuple(order)}
    if move == "swap_seats":
        return {"of": tuple(order[:2])}
    return {"player": order[0], rng.choice(("after", "before")): order[1]}


def wild_order(names, rng):
    return tuple(rng.choices(names, k=rng.randrange(4)))
