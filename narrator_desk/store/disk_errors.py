"""Why a file could not be read or written, in words for the narrator."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from narrator_desk.refusal import Refusal

_REASONS: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the disk takes no file so large",
    errno.EROFS: "the folder is read-only",
    errno.EACCES: "the folder is read-only or locked",
    errno.EPERM: "the folder is read-only or locked",
    errno.ENOENT: "the folder or one of its files is gone",
}


def describe_error(error: Exception) -> str:
    """Why it failed, as the end of a sentence."""
    if isinstance(error, FileExistsError | NotADirectoryError | IsADirectoryError):
        return f"something else is in the way at {error.filename2 or error.filename}"
    if isinstance(error, OSError):
        return _REASONS.get(error.errno) or (error.strerror or str(error)).lower()
    return str(error)


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Turn a failure into a sentence for the narrator that begins with `what`."""
    try:
        yield
    except (OSError, Unsavable) as error:
        raise Refusal(f"{what}: {describe_error(error)}.") from error


class Unsavable(Exception):
    """Writing would do harm. Says why, as the end of a sentence."""
