from narrator_desk.forecast.simulated_fight import replayed


def log_of(situation, seed, number):
    return [event.line() for event in replayed(situation, seed, number)]
