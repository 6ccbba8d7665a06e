"""Work files from the site, and the table of who solved what."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cli.samples import RIGHT, WRONG, work_file
from xorlesson.cli import file_contents
from xorlesson.cli.refusal import Refusal
from xorlesson.exercises import load, names

CHAIN = load("chain_order")
ADA = work_file("Ada", {"backprop": RIGHT})


@pytest.fixture
def table(run, hand_in):
    """The exit code, the output and the spreadsheet's rows, with no empty cells."""

    def table(files):
        folder = hand_in(files)
        code, output = run("check", folder, "--csv", folder / "marks.csv")
        with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as stream:
            rows = list(csv.DictReader(stream))
        return code, output, [{key: text for key, text in row.items() if text} for row in rows]

    return table


def marks(row):
    return {name: row[name] for name in names() if name in row}


def test_work_is_judged_afresh_and_tabled(table):
    claim = {"progress:backprop": {"solved": True}, "progress:best_h": {"solved": True}}
    code, output, rows = table(
        {
            "1.json": work_file("Zoë", {"backprop": WRONG, "bug_hunt_1": RIGHT}, **claim),
            "2.json": ADA.encode("utf-16"),
            "ben/backprop.py": RIGHT,
            "ben/chain_order.py": "chain = oops",
            "cy.py": RIGHT.encode("utf-16"),
        }
    )
    assert code == 2
    assert [(row["name"], marks(row), row["right"], row["files not judged"]) for row in rows] == [
        ("Ada", {"backprop": "right"}, "1", "0"),
        ("ben", {"backprop": "right", "chain_order": "not judged"}, "1", "0"),
        ("cy.py", {}, "0", "1"),
        ("Zoë", {"backprop": "wrong", "bug_hunt_1": "right"}, "1", "0"),
    ]
    expected = [{"backprop": "x", "bug_hunt_1": "+"}.get(name, ".") for name in names()]
    assert output.splitlines()[-3].split() == ["Zoë", *expected, "1"]


def test_two_students_with_one_name_stay_apart(table):
    _, output, rows = table({"1.json": ADA, "2.json": work_file("Ada", {"backprop": WRONG})})
    assert [row["backprop"] for row in rows] == ["right", "wrong"]
    assert "2.json)" in output


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(1)", "007", "\t=1", "\x1b[2J"])
def test_a_name_stays_text(table, name):
    _, output, [row] = table({"1.json": work_file(name, {"chain_order": CHAIN.solution})})
    assert row["name"] == f"'{name.strip()}"
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("kind", "edited", "verdict"),
    [("taps", True, "right"), ("tapping", True, "wrong"), ("tapping", False, "right")],
)
def test_only_a_whole_tapped_answer_outranks_typed_code(table, kind, edited, verdict):
    records = {
        f"{kind}:chain_order": {"code": CHAIN.solution},
        "exercise-chain_order": {"code": CHAIN.starter, "edited": edited},
    }
    [row] = table({"1.json": work_file("Ada", {}, **records)})[2]
    assert marks(row) == {"chain_order": verdict}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ADA[:-20], "damaged"),
        ("", "damaged"),
        (work_file("Ben", {"backprop": 3}), "damaged"),
        (ADA.replace('"version": 1', '"version": 2', 1), "later version"),
        (work_file("Ben", {"backprop": RIGHT, "juggling": ""}), "no exercise named juggling"),
        (work_file("Ben", {}), "no answer"),
    ],
    ids=lambda value: value[:12],
)
def test_a_work_file_that_cannot_be_judged_is_named(table, content, cause):
    code, output, rows = table({"1.json": ADA, "2.json": content})
    assert (code, cause in output) == (2, True)
    assert sorted(row["files not judged"] for row in rows) == ["0", "1"]


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@given(st.sampled_from(["version", "name", "records", "code", "edited"]), _JSON)
def test_any_damage_gives_text_or_a_refusal(tmp_path_factory, key, value):
    content = json.loads(work_file("Ada", {"backprop": "1", "best_h": "2"}))
    record = next(iter(content["records"].values()))
    (content if key in content else record)[key] = value
    file = tmp_path_factory.getbasetemp() / "damaged.json"
    file.write_text(json.dumps(content))
    try:
        name, answers = file_contents.work(file)
    except Refusal:
        return
    assert all(isinstance(text, str) for text in (name, *answers.values()))


def test_several_files_may_be_named_and_progress_is_shown(run, hand_in):
    files = {f"{n}.json": work_file("", {"chain_order": CHAIN.solution}) for n in range(25)}
    code, output = run("check", *sorted(hand_in(files).iterdir()))
    assert (code, "Judged 25 of 25." in output, "\n24.json " in output) == (0, True, True)


def test_the_table_never_overwrites_an_answer(run, hand_in):
    folder = hand_in({"ada.py": RIGHT, "ben.py": WRONG})
    assert run("check", "--csv", folder / "ada.py", folder / "ben.py")[0] == 2
    assert (folder / "ada.py").read_text(encoding="utf-8") == RIGHT
