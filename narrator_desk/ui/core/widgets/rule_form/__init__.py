"""The form in which a narrator writes rules, by clicking the parts of a sentence."""
