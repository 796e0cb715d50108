import json
import re

import pytest
from publishing import NAMES, results_named, soup

from rulespkg import Refusal, ask, foundry_table
from rulespkg.dice import notation
from rulespkg.publish.foundry import random_tables
from rulespkg.rulebook import rulebook


def ranges(*arguments, **options):
    results = json.loads(foundry_table(*arguments, **options))["results"]
    return {result["name"]: result["range"] for result in results}


@pytest.mark.parametrize("modifier", [-100, -3, 0, 25])
@pytest.mark.parametrize("name", random_tables(rulebook()))
def test_every_roll_of_the_plain_dice_has_one_result(name, modifier):
    table = json.loads(foundry_table(name, modifier))
    results, dice = table["results"], notation(table["formula"])
    covered = [n for result in results for n in range(result["range"][0], result["range"][1] + 1)]
    assert (dice.bonus, covered) == (0, sorted(dice.ways()))
    assert len({result["_id"] for result in results}) == len(results)
    assert all(re.fullmatch(r"[A-Za-z0-9]{16}", result["_id"]) for result in results)
    assert all(result["weight"] > 0 and result["type"] == "text" for result in results)
    assert table["replacement"] and table["displayRoll"] and table["_stats"]["coreVersion"]


def test_a_modifier_moves_the_ranges():
    moved = ranges("training.mishaps", 10)
    assert (moved["Serious injury"], moved["No mishap"]) == ([1, 15], [66, 100])
    assert "Grievous injury" not in moved


@pytest.mark.parametrize("modifier", [-12, -3, 0, 6])
def test_the_week_keeps_its_doubles_and_so_its_odds(modifier):
    ways, values = notation("2d6").ways(), ask("training", situational=modifier + 3).values
    for name, (low, high) in ranges("downtime.results", modifier).items():
        chance = sum(ways[n] for n in range(low, high + 1)) / 36
        assert chance == pytest.approx(values[f"p_{name.lower()}"])


def test_house_rules_apply_and_their_names_stay_text():
    story = "<b>[[/r 1d6]] @UUID[x]"
    rules = results_named(*NAMES) | {"training": {"boons": {"rows": {"gain": {"text": story}}}}}
    assert list(ranges("downtime.results", 1, house_rules=rules)) == NAMES
    boons = json.loads(foundry_table("training.boons", house_rules=rules))
    gain = boons["results"][-1]["description"]
    assert "Origin: House, changed from Post" in boons["description"]
    assert {tag.name for tag in soup(gain + boons["description"])(True)} == {"p"}
    assert "[[" not in gain and "@UUID" not in gain
    assert "+1 Prime attribute, for good" in gain


def test_an_unknown_table_or_modifier_is_refused():
    with pytest.raises(Refusal, match=r"Did you mean “training\.mishaps”"):
        foundry_table("training.mishap")
    with pytest.raises(Refusal, match="from −100 to 100, not “101”"):
        foundry_table("training.mishaps", 101)
