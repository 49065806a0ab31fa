from narrator_desk.model.wording import short_list, shortened


def test_a_long_list_names_its_first_and_counts_the_rest():
    assert short_list(["Odo", "Isolde"], 2) == "Odo, Isolde"
    assert short_list(["Odo", "Isolde", "Yevna"], 1) == "Odo and 2 more"
    assert short_list([], 1) == ""


def test_the_ellipsis_counts_towards_the_width():
    assert [shortened("Isolde", width) for width in (6, 5)] == ["Isolde", "Isol…"]
