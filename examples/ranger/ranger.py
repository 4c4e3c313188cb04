"""A bot of several files. Try it with `arena run examples/ranger/ranger.py starter`.

`import` finds the files beside this one. Read them in this order: vec.py has a class, view.py a
dataclass, and plans.py generators.
"""

from plans import hunt
from view import View

# These two last for the whole match. Calling a generator runs none of its lines yet.
view = View()
plan = hunt(view)


def update(state):
    view.refresh(state)
    # Run the plan up to its next `yield`.
    action = next(plan)
    # A reflex goes on top of whatever the plan is doing. No shot leaves a raised barrier, so it is
    # cheapest while the gun reloads.
    in_danger = any(missile.eta <= 2 for missile in state.incoming_missiles)
    action["barrier"] = in_danger and (state.me.reload > 10 or state.me.hp == 1)
    return action
