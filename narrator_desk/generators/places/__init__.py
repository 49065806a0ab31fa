"""Dungeons, caves, buildings and wilds: laid out, furnished, stocked and keyed."""
