"""What a rule system provides, and the systems that provide it."""
