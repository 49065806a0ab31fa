from narrator_desk.forecast.simulated_fight import SimulatedFight


def fight_log(situation, seed, number):
    return SimulatedFight(situation, situation.index(), seed, number).events


def log_of(situation, seed, number):
    return [event.line() for event in fight_log(situation, seed, number)]


def lines_of(situation, seed, number):
    """Without the walking."""
    return [line for line in log_of(situation, seed, number) if " moves " not in line]
