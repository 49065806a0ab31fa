"""Classes, levels and learning."""
