"""Sheets saved by the author's own web page, against the figures that the page showed."""

import json

import pytest

from narrator_desk.exchange import import_formats

_SAME = "species", "level", "feats", "armor", "movement", "max_mana", "spell_attack", "spell_cs"


@pytest.mark.parametrize("edition", ["april", "july"])
def test_inspect_prints_what_the_page_showed(real_files, edition):
    lines = (real_files.parent / "cases" / "sheets" / f"{edition}.jsonl").read_bytes().splitlines()
    assert len(lines) == 150
    for line in lines:
        case = json.loads(line)
        shown = case["shown"]
        ours = import_formats.read(json.dumps(case["sheet"]).encode(), "sheet").summary()
        most = max(shown["max_health"], shown["level"])
        expected = {key: shown[key] for key in ("name", *_SAME, "spell_damage", "spells")} | {
            "max_health": most,
            "encumbrance_limit": shown["limit"],
            "traits": shown["traits"],
            **{key: shown[key] for key in ("health", "mana") if shown[key]},
        }
        assert {key: ours[key] for key in expected} == expected
