"""How creatures fight when the desk plays them."""

from narrator_desk.model.labelled_enum import Labelled


class Temperament(Labelled):
    CHARGES = "charges", "Charges"
    KEEPS_DISTANCE = "keeps distance", "Keeps its distance"
    GUARDS = "guards", "Guards"
    HUNTS = "hunts", "Hunts the weak"
    FLEES = "flees", "Flees when hurt"


class EnemySkill(Labelled):
    CARELESS = "careless", "Careless"
    SOUND = "sound", "Sound"
    RUTHLESS = "ruthless", "Ruthless"
