"""The journal in the window: its pages, their editor, and tonight’s plan."""
