"""What players may see. `screening.screen` is the only way from a campaign to their screen."""
