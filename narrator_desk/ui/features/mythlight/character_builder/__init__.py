"""The window in which a character is made, or gains a level, step by step."""
