"""Ready vehicles and people. They live in code, so that every garage has them; copying one makes it editable."""

from typing import Any

from django.utils.text import slugify

from vehicles.models import Character, Vehicle, weapon_row


def _person(name: str, *weapons: tuple[str, bool, int, str], **figures: Any) -> Character:
    return Character(name=name, weapons=[weapon_row(*weapon) for weapon in weapons], **figures)


_PISTOL, _BATON = ("Pistol", True, 3, "1d8 + 1"), ("Baton", False, 3, "1d6 + 1")

READY_PEOPLE = {
    slugify(person.name): person
    for person in (
        _person("Officer", _PISTOL, _BATON, dex=1, strength=1, per=1, ac=13, hp=16),
        _person("Patrol rider", ("Pistol", True, 4, "1d8 + 2"), dex=2, per=1, ac=13, hp=16),
        _person("Wheelman", ("Revolver", True, 5, "1d8 + 3"), dex=3, per=2, proficiency=3, ac=14, hp=32),
        _person("Biker", ("Chain", False, 4, "1d8 + 2"), _PISTOL, dex=2, strength=2, ac=12, hp=22),
        _person("Pilot", _PISTOL, dex=2, per=3, ac=12, hp=18),
        _person("Coachman", ("Crossbow", True, 3, "1d8 + 1"), dex=1, per=1, ac=11, hp=11),
        _person("Gunner", ("Rifle", True, 4, "1d10 + 2"), _BATON, dex=2, ac=13, hp=18, proficient=False),
        _person(
            "Sharpshooter", ("Long rifle", True, 7, "1d12 + 4"), dex=4, per=2, ac=14, hp=27, proficient=False
        ),
        _person(
            "Bruiser",
            ("Crowbar", False, 6, "1d10 + 4"),
            strength=4,
            athletics=6,
            hp=45,
            attacks=2,
            proficient=False,
        ),
    )
}

# The crew of the sample chase, and of a scenario at a table that has no party yet.
SAMPLE_PARTY = (
    _person("Vesper", ("Hand crossbow", True, 5, "1d6 + 3"), dex=3, per=2, ac=15, hp=27, dex_save=5),
    _person(
        "Brannoch",
        ("Shotgun", True, 3, "2d6 + 1"),
        ("Warhammer", False, 5, "1d8 + 3"),
        dex=1,
        strength=3,
        ac=17,
        hp=36,
        athletics=5,
        str_save=5,
        con_save=4,
        proficient=False,
    ),
    _person(
        "Nyx",
        ("Fire Bolt", True, 5, "1d10"),
        dex=2,
        strength=-1,
        per=1,
        ac=12,
        hp=22,
        int_save=5,
        proficient=False,
    ),
    _person(
        "Tuck",
        ("Shortbow", True, 5, "1d6 + 3"),
        ("Dagger", False, 5, "1d4 + 3"),
        dex=3,
        per=1,
        ac=14,
        hp=24,
        dex_save=5,
        size="small",
    ),
)

# Name, type, toughness, weight, size, silhouette, usual crew.
_VEHICLES = (
    ("Van", "car", 2, "heavy", "", "van", "wheelman"),
    ("Sedan", "car", 0, "", "", "car", "wheelman"),
    ("Hatchback", "car", -2, "", "", "car", "wheelman"),
    ("Muscle car", "car", 1, "", "", "car", "wheelman gunner"),
    ("Police car", "car", 0, "", "", "police car", "officer officer"),
    ("Pickup", "car", 1, "heavy", "", "truck", "biker gunner"),
    ("City bus", "car", 5, "very heavy", "huge", "bus", "coachman"),
    ("Semi truck", "car", 7, "very heavy", "gargantuan", "truck", "wheelman"),
    ("Stagecoach", "car", -1, "", "", "wagon", "coachman gunner"),
    ("Hay cart", "car", -4, "light", "", "wagon", "coachman"),
    ("Motorcycle", "motorcycle", -5, "", "", "", "patrol-rider"),
    ("Chopper", "motorcycle", -4, "", "", "", "biker"),
    ("Scooter", "motorcycle", -7, "", "", "", "biker"),
    ("Armored truck", "armored car", 3, "", "", "", "officer gunner"),
    ("Riot van", "armored car", 4, "", "", "van", "officer gunner bruiser"),
    ("Tank", "armored car", 12, "extremely heavy", "", "tank", "officer gunner"),
    ("Locomotive", "armored car", 18, "massive", "gargantuan", "train", "coachman"),
    ("Helicopter", "aircraft", -2, "", "", "", "pilot sharpshooter"),
    ("Gunship", "aircraft", 3, "heavy", "", "", "pilot gunner gunner"),
    ("Speedboat", "boat", 0, "", "", "", "wheelman"),
    ("Patrol boat", "boat", 3, "heavy", "huge", "", "officer gunner"),
    ("Sailing sloop", "boat", -1, "", "huge", "", "coachman"),
    ("Midget submarine", "submersible", 2, "", "", "", "pilot"),
    ("Loader mech", "mech", 4, "", "", "", "pilot"),
    ("Siege mech", "mech", 10, "massive", "gargantuan", "", "pilot gunner"),
)
_UNFUELLED = ("Stagecoach", "Hay cart", "Sailing sloop")

READY_VEHICLES = {
    slugify(name): Vehicle(
        name=name,
        type=kind,
        toughness=toughness,
        weight=weight,
        size=size,
        shape=shape,
        fuelled=name not in _UNFUELLED,
    )
    for name, kind, toughness, weight, size, shape, _ in _VEHICLES
}
USUAL_CREWS = {slugify(row[0]): tuple(row[-1].split()) for row in _VEHICLES}
