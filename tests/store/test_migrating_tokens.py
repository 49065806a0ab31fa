"""Format 1 kept tokens and zones in each encounter."""

import json
from zipfile import ZipFile

import pytest

from narrator_desk.campaign import validation
from narrator_desk.campaign.map.encounter_setup import as_if_current
from narrator_desk.campaign.players.visible_creatures import shown
from narrator_desk.exchange import packs
from narrator_desk.model import places
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.store.folder import read
from narrator_desk.store.migration import tokens
from tests.fixtures.game_table import GameTable
from tests.store.test_migration import CAMPAIGNS, OURS, unzipped


def spots(listed):
    return {each["creature"]: (each["map"], each["x"], each["y"]) for each in listed}


@pytest.mark.parametrize("file", CAMPAIGNS, ids=lambda file: file.name)
def test_everyone_stands_where_they_stood_and_players_see_nobody_new(file, tmp_path):
    with ZipFile(file) as archive:
        rows = json.loads(archive.read("campaign.json"))["documents"]
    documents = DocumentIndex(read(unzipped(file, tmp_path)).documents)
    validation.check(documents)
    campaign, real = rows["campaign"], places.all_tokens(documents)
    for row in (row for row in rows.values() if "roster" in row):
        is_current = row["id"] == campaign["encounter"]
        now = places.all_tokens(as_if_current(documents, row["id"]))
        for id, spot in spots(row["tokens"]).items():
            there_already = id in campaign["party_order"] and id in real and real[id].map == spot[0]
            if is_current or not there_already:
                assert (now[id].map, now[id].x, now[id].y) == spot
        if is_current:
            known = {each["creature"] for each in row["roster"]} | set(campaign["party_order"])
            assert shown(documents).keys() <= known


def fight(id, placed, stage="prepared", zones=(), **more):
    area = {"shape": "radius", "origin": [1, 1, 1, 1], "size": 1}
    return {
        "id": id,
        "name": id,
        "stage": stage,
        "map": "crypt",
        "roster": [{"creature": name} for name in placed if name != "ann"],
        "tokens": [{"creature": c, "map": "crypt", "x": x, "y": 0} for c, x in placed.items()],
        "zones": [
            {"id": "z", "name": name, "map": "crypt", "template": area, "revealed": True}
            for name in zones
        ],
        **more,
    }


def upgraded(current, *fights):
    campaign = {"kind": "campaign", "encounter": current, "party_order": ["ann"]}
    tokens.upgrade(rows := {"campaign": campaign, **{each["id"]: each for each in fights}})
    return rows, {t["creature"]: t["x"] for t in rows["crypt-occupants"]["tokens"]}


def test_prepared_groups_wait_in_their_rooms_and_the_party_is_where_it_is_playing():
    rows, standing = upgraded(
        "now",
        fight("next", {"ann": 5, "rat": 6, "vex": 7}, zones=["Web"]),
        fight("now", {"ann": 1, "vex": 2}, "running", zones=["Fire"]),
        fight("instead", {"bat": 6, "owl": 8}, zones=["Web"]),
        fight("paused", {"ann": 3, "orc": 4}, "running"),
        fight("played", {"ann": 9, "imp": 10}, "ended"),
    )
    assert standing == {"ann": 1, "vex": 2, "rat": 6}
    zones = rows["crypt-occupants"]["zones"]
    assert [(zone["name"], zone["encounter"]) for zone in zones] == [
        ("Fire", "now"),
        ("Web", "next"),
    ]
    assert len({zone["id"] for zone in zones}) == 2
    kept = {id: list(spots(row["setup"]["tokens"])) for id, row in rows.items() if "setup" in row}
    assert kept == {
        "next": ["ann", "vex"],
        "instead": ["bat", "owl"],
        "paused": ["ann", "orc"],
        "played": ["ann", "imp"],
    }


def test_the_encounter_that_only_held_the_party_is_gone_and_all_in_it_stays():
    due = [{"text": "Ann crosses Pit", "actor": "ann", "action": "hazard"}]
    exploring = fight("Exploring", {"ann": 4}, zones=["Fog"], exploring=True, reminders=due)
    rows, standing = upgraded("Exploring", exploring, fight("next", {"ann": 5, "rat": 6}))
    here = rows["crypt-occupants"]
    assert ("Exploring" in rows, standing) == (False, {"ann": 4, "rat": 6})
    assert (rows["campaign"]["encounter"], rows["campaign"]["map"]) == (None, "crypt")
    assert (here["reminders"], here["zones"][0]["revealed"]) == (due, True)


def test_one_that_the_narrator_wrote_in_is_kept():
    rows, _ = upgraded("Exploring", fight("Exploring", {"ann": 4}, exploring=True, notes="Drips"))
    assert (rows["Exploring"]["notes"], rows["campaign"]["encounter"]) == ("Drips", "Exploring")


def test_the_group_and_the_zone_of_an_old_pack_wait_on_its_map():
    data = (OURS / "with_tokens" / "crypt.narratorpack").read_bytes()
    table = GameTable.of("mythlight")
    for _ in range(2):
        table.session.apply("Import", packs.read(data, "Crypt", lambda _: None).edit)
        standing = places.all_tokens(table.documents).values()
        assert sorted((token.x, token.y) for token in standing) == [(9, 4), (9, 6), (11, 5)]
        (zone,) = places.all_zones(table.documents)
        assert (zone.name, places.is_waiting(table.documents, zone.encounter)) == ("Undertow", True)
