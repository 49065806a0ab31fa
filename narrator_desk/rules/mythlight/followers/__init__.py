"""Companions, mounts and vehicles."""
