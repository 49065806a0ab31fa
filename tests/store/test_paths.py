import pytest

from narrator_desk.store import paths


def test_one_variable_moves_every_place(home):
    found = paths.data_folder, paths.settings_file, paths.campaigns_folder, paths.error_log
    assert all(place().is_relative_to(home) for place in found)
    assert paths.settings_file().suffix == ".ini"


@pytest.mark.parametrize(
    ("name", "file_name"),
    [
        ("Þórr's 地図", "Þórr's 地図"),
        ("../../etc", "etc"),
        ('<b>Orc</b>: "yes"?', "b Orc b yes"),
        ("..", "Campaign"),
        ("", "Campaign"),
        ("nul", "nul campaign"),
        ("COM1.old", "COM1 campaign.old"),
        ("Conan", "Conan"),
        ("a\0b\nc\ud800.", "a b c"),
        ("地" * 500, "地" * 33),
    ],
)
def test_any_name_gives_a_folder_that_every_system_takes(name, file_name):
    assert paths.free_folder(name) == paths.campaigns_folder() / file_name


def test_a_folder_in_use_is_not_offered_again():
    paths.free_folder("Keep").mkdir(parents=True)
    assert paths.free_folder("Keep").name == "Keep 2"
