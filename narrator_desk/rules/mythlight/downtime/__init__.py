"""Mythlight between fights: time, rest and projects."""
