"""The one language of conditions, traits, spells, maneuvers, species and gear, as it is stored."""
