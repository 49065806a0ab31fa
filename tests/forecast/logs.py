from narrator_desk.forecast.bout import replayed


def log_of(situation, seed, number):
    return [event.line() for event in replayed(situation, seed, number)]
