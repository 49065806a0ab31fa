"""Printing, saving and sending from the window."""
