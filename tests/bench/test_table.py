import pytest

from bench.table import Faster, Row, Within, frame_rows


@pytest.mark.parametrize(
    ("ours", "baseline", "target", "ending"),
    [
        (0.1, 0.4, Faster(4), "4.0x faster 4x faster met"),
        (0.1, 0.3, Faster(4), "3.0x faster 4x faster MISSED"),
        (0.5, 0.2, Within(3), "2.50x within 3x met"),
        (0.7, 0.2, Within(3), "3.50x within 3x MISSED"),
        (0.04, 0.001, Within(5, or_seconds=0.05), "40.00x within 5x or 50 ms met"),
        (0.06, 0.001, Within(5, or_seconds=0.05), "60.00x within 5x or 50 ms MISSED"),
    ],
)
def test_a_row_is_judged_by_its_target(ours, baseline, target, ending):
    assert " ".join(str(Row("Work", ours, "other", baseline, target)).split()).endswith(ending)


def test_one_slow_frame_in_ten_misses_only_the_95th_percentile():
    rows = frame_rows("Pan", [0.010] * 90 + [0.040] * 10)
    assert [str(row).split()[-1] for row in rows] == ["met", "MISSED"]
