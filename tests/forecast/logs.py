from narrator_desk.forecast.simulated_fight import fight_log


def log_of(situation, seed, number):
    return [event.line() for event in fight_log(situation, seed, number)]
