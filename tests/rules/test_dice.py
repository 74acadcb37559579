import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import parse_dice, parse_speed


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("d20", "1d20"),
        ("D20", "1d20"),
        ("1 d 20", "1d20"),
        ("d6+2", "1d6 + 2"),
        ("2 + 1d6", "1d6 + 2"),
        ("1d4 + 1d12", "1d4 + 1d12"),
        ("D8+3+D6", "1d8 + 1d6 + 3"),
        ("1d6+1d6", "2d6"),
        ("1d10−10", "1d10 - 10"),
        ("1d10+-10", "1d10 - 10"),
        ("2d6+3 slashing", "2d6 + 3"),
        ("7 (2d6)", "2d6"),
        ("10 (2d6 + 3) slashing damage plus 3 (1d6) fire damage.", "3d6 + 3"),
        ("-1d4", "-1d4"),
        ("d%", "1d100"),
        ("\u00a07\t", "7"),
    ],
)
def test_dice_as_people_type_them(typed, means):
    assert str(parse_dice(typed)) == means


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6d0", "sides, not 0"),
        ("2d", "how many sides"),
        ("0d6", "at least 1"),
        ("1d6,1d8", ",1d8"),
        ("5000d6", "too many"),
        ("", "No dice"),
        ("fire", "No dice"),
        ("2d6 3", "cannot be read"),
        ("4d6 drop lowest", "cannot be read"),
        ("1d8 - 7 (2d6)", "cannot be read"),
        ("1d6+", "cannot be read"),
        ("1d6+99999", "modifier"),
        ("1+" * 200, "at most 100 characters"),
    ],
)
def test_anything_else_is_refused_with_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("typed", "low", "high"), [("2D6 + 3", 5, 15), ("1d10-10", -9, 0), ("1d20-1d4", -3, 19)]
)
def test_range(typed, low, high):
    dice, source = parse_dice(typed), random.Random(3)
    totals = {sum(dice.roll(source)) + dice.modifier for _ in range(2000)}
    assert (dice.minimum, dice.maximum) == (low, high)
    assert totals == set(range(low, high + 1))


@given(st.text(max_size=30) | st.text("0123456789dD+-−(), %", max_size=14))
def test_any_text_gives_dice_that_read_back_or_a_refusal(text):
    try:
        dice = parse_dice(text)
    except ValueError as error:
        assert str(error).endswith(".")  # noqa: PT017
    else:
        assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    ("typed", "mph"),
    [
        ("80", 80),
        ("80 MPH", 80),
        ("130 km/h", 80.778),
        ("130kph", 80.778),
        ("800 ft", 80),
        ("1,200 ft", 120),
        ("12,5", 12.5),
    ],
)
def test_speeds(typed, mph):
    assert parse_speed(typed) == mph


@pytest.mark.parametrize("typed", ["", "fast", "-5", "80 knots", "1e9", "99999"])
def test_what_is_not_a_speed(typed):
    with pytest.raises(ValueError, match="speed"):
        parse_speed(typed)
