"""Simple Attack, by CobraToon: one d6 for everything, and additions that never stack."""
