"""The plainest way to do each thing that a `RuleSystem` needs, for a new game to start from."""
