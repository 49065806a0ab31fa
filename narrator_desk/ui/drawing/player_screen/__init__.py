"""How the player screen looks. Nothing here can reach a desk or a campaign."""
