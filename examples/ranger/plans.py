"""Plans that last for many frames.

A function with `yield` in it is a generator. It stops at each `yield`, and goes on from there when
it is next asked, with all its variables as they were. Here each `yield` is the action for one
frame, so a plan reads from top to bottom and needs no variable for "what was I doing?".
"""

from vec import Vec
from view import View


def hunt(view: View):
    """The whole match: get the enemy in sight, shoot while it stays there, and start again."""
    while True:
        # `yield from` hands over to another plan until that one ends.
        yield from approach(view)
        yield from attack(view)


def approach(view: View):
    """Follows the shortest route until there is a shot."""
    while view.aim() is None:
        route = find_path(*view.me, *view.enemy)
        if route:
            # The enemy moves, so go one cell and then look for a route again.
            yield from drive_to(view, Vec(*route[0]))
        else:
            yield dig(view)


def drive_to(view: View, goal: Vec):
    """Drives to a nearby point, but gives up after a second or as soon as there is a shot."""
    for _ in range(60):
        draw_line(*view.me, *goal)
        heading = (goal - view.me).angle
        yield {"steer": heading, "drive": "forward" if view.is_facing(heading, 30) else "stop"}
        # A frame has passed at the `yield`, and `view` shows the new one.
        if abs(goal - view.me) < 0.2 or view.aim() is not None:
            return


def dig(view: View) -> dict:
    """With no route, heads for the enemy and shoots the bricks in the way. This is no generator."""
    at_brick = trace_shot(*view.me, view.angle).hits == "brick"
    return {"steer": (view.enemy - view.me).angle, "drive": "forward", "fire": at_brick}


def attack(view: View):
    """Fires for as long as there is a shot, and closes in while the gun reloads."""
    # `:=` gives a name to a value in the middle of a test.
    while (angle := view.aim()) is not None:
        is_far = abs(view.enemy - view.me) > 3
        yield {
            "steer": angle,
            "drive": "forward" if is_far and not view.can_fire else "stop",
            "fire": view.is_facing(angle, TURN_RATE),
        }
