"""Simple Attack between fights: time, sleep and training."""
