"""Making and equipping characters and NPCs."""
