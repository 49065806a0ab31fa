"""Previews of what the generators make, with parts that can be rolled again."""
