"""What a new narrator meets. None of it is loaded for one who is returning to a campaign."""
