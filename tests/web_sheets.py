"""Small character sheets of our own, in both editions of the web sheet."""

import base64
import io
import json

from PIL import Image


def april(outside=(), **boxes):
    """Level 2 with Brawn 2, so Health 6; Fortitude 1 and a coat, so Armor 6."""
    form = {
        "character_name": "Tam",
        "character_species": "Gnome",
        "level_input": "2",
        "Body_base": "1",
        "Body_Brawn": "2",
        "health_max": "6",
        "health_current": "6",
        "armor_name": "Coat",
        "armor_value": "1",
        "armor_total": "6",
        "speed_input": "5",
        "light_ranged_input": "2",
        "weapon_1_name": "Shortbow",
        "weapon_1_damage": "1",
        "attack_1": "2",
        "proficiency_selector": "Light_Ranged",
        "gold": "3",
    }
    return json.dumps({"form": form | boxes, **dict(outside)}).encode()


def july(**boxes):
    """Level 3 with Brawn 2, so Health 6 + 2 + 4 + 3 × 2 = 18."""
    sheet = {
        "charName": "Una",
        "charLevel": "3",
        "speed": "5",
        "body_base": "1",
        "body_brawn_mod": "1",
        "knownSpellIds": ["s1", "s2"],
    }
    return json.dumps(sheet | boxes).encode()


def png(colour, size=(40, 30)):
    out = io.BytesIO()
    Image.new("RGBA", size, colour).save(out, "PNG")
    return out.getvalue()


def data_url(picture):
    return "data:image/png;base64," + base64.b64encode(picture).decode()
