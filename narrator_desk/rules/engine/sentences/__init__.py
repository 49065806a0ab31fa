"""Rules as English sentences, in parts that a form can offer to change."""
