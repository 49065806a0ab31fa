"""A folder for each feature, whose `feature.py` hands the shell its panes and commands."""
