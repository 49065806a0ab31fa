"""Widgets that know a campaign, and that several features use."""
