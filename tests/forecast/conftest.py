from contextlib import closing

import pytest

from narrator_desk.forecast.worker_pool import WorkerPool


@pytest.fixture(scope="package")
def workers():
    with closing(WorkerPool(2)) as workers:
        yield workers
