"""Which saves a campaign holds, to tell a newer version from one that overwrote ours."""

from collections.abc import Mapping

Version = Mapping[str, int]
"""A version vector: how many changes a campaign holds from each time that it was open, on any
computer. It also names the conflicted copies that the narrator has answered for."""


def includes(version: Version, other: Version) -> bool:
    """Whether `version` is `other`, or was made from it."""
    return all(version.get(run, 0) >= changes for run, changes in other.items())


def merged(version: Version, other: Version) -> Version:
    return {**version, **{run: max(n, version.get(run, 0)) for run, n in other.items()}}
