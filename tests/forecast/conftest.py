from contextlib import closing

import pytest

from narrator_desk.forecast.crew import Crew


@pytest.fixture(scope="package")
def crew():
    with closing(Crew(2)) as crew:
        yield crew
