class Bot:
    def __init__(self):
        self.goal = None

    def step(self, state):
        state.last_x = 1
        if self.gaol or self.route or state.enemy.helth:
            pass
        return {"drive": "fowrard"}


bot = Bot()


def update(state):
    try:
        print(state.enemy.helth)
    except Exception:
        pass
    match state.frame:
        case 0:
            return {**{"shoot": True}, "drive": "stop"}
        case 1:
            return bot
    return bot.step(state)
