import shutil
import subprocess

import pytest

from narrator_desk.cli import main
from narrator_desk.store.folder import write_new
from tests.fixtures.manor import IMAGES, manor


@pytest.fixture
def export(qapp, tmp_path):
    """Runs `export` on the manor, or on other contents, and gives the file."""
    made = []

    def export(names, out, *options, contents=None):
        write_new(folder := tmp_path / f"campaign {len(made)}", contents or manor(), IMAGES.get)
        made.append(path := tmp_path / f"{len(made)} {out}")
        names = [names] if isinstance(names, str) else names
        return path if main(["export", str(folder), *names, str(path), *options]) == 0 else None

    return export


@pytest.fixture
def poppler():
    """Another program's reading of a PDF. It must have nothing to complain of."""
    if not shutil.which("pdftotext"):
        pytest.skip("poppler-utils is not installed")

    def poppler(*words):
        done = subprocess.run(words, capture_output=True, check=True, timeout=60)
        assert not done.stderr
        return done.stdout

    return poppler


@pytest.fixture
def pages(poppler):
    """The words on each page of a PDF."""

    def pages(path):
        text = poppler("pdftotext", "-raw", path, "-").decode()
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    return pages
