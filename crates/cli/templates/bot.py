# A bot for Arena. The game calls `update` once a frame, and the tank does what it returns.
#
#   arena check FILE          finds mistakes
#   arena run FILE starter    plays a match
#   arena syntax              lists all that a bot can use

# The game's names work without this line. With it, your editor knows them too, from arena.pyi.
from arena import State, angle_to, distance, find_path, line_of_sight, trace_shot

# Variables out here keep their values from frame to frame.
shots = 0


def update(state: State):
    global shots  # needed to change the variable above
    me = state.me
    enemy = state.enemy

    # Angles are in degrees: 0 is right, 90 is down.
    action = {"drive": "stop", "steer": angle_to(me.x, me.y, enemy.x, enemy.y)}

    # If the enemy is hidden or far away, drive toward the next cell on the way there.
    in_sight = line_of_sight(me.x, me.y, enemy.x, enemy.y)
    if not in_sight or distance(me.x, me.y, enemy.x, enemy.y) > 6:
        route = find_path(me.x, me.y, enemy.x, enemy.y)
        if route:
            x, y = route[0]
            action = {"drive": "forward", "steer": angle_to(me.x, me.y, x, y)}

    # Fire if a shot from here would hit, directly or off a steel wall.
    if me.can_fire and trace_shot(me.x, me.y, me.angle).hits == "enemy":
        action["fire"] = True
        shots += 1
        print("shot", shots)

    # The most urgent missile comes first, and `eta` is the frames until it hits.
    if state.incoming_missiles and state.incoming_missiles[0].eta <= 3:
        action["barrier"] = True

    # Ideas: dodge when the barrier is not ready, and aim where the enemy is going to be.
    return action
