import json
import pickle
from pathlib import Path

import pytest

import pacplan

DOMAIN = """(define (domain walk) (:requirements :strips) (:predicates (at ?p) (road ?a ?b))
  (:action move :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
    :effect (and (at ?b) (not (at ?a)))))"""
PROBLEM = """(define (problem line) (:domain walk) (:objects a b c)
  (:init (AT a) ; the start
    (road a b) (road b c) (road b a))
  (:goal (at c)))"""


@pytest.fixture
def task():
    return pacplan.Task.from_text(DOMAIN, PROBLEM)


@pytest.fixture
def files():
    Path("domain.pddl").write_text(DOMAIN)
    Path("problem.pddl").write_text(PROBLEM)
    return "domain.pddl", Path("problem.pddl")


def test_files_and_texts_give_the_plan_of_the_command(task, files, run):
    printed = json.loads(run("pacplan solve domain.pddl problem.pddl --optimal --json").stdout)
    for solution in (pacplan.solve(*files, optimal=True, time_limit=None), task.solve(optimal=True)):
        assert (solution.outcome, solution.cost, solution.optimal) == ("solved", 2, True)
        assert solution.plan == printed["plan"] == ["(move a b)", "(move b c)"]
        assert solution.statistics["work"] == printed["statistics"]["work"]


def test_a_task_is_solved_again_from_another_state_and_for_another_goal(task):
    assert (task.init[0], len(task.init), task.goal) == ("(at a)", 4, "(at c)")
    moved = task.replace(init=["(at b) ; a comment", *task.init[1:]])
    assert moved.solve().plan == ["(move b c)"]
    assert moved.replace(goal="(at a) (not (at b))").solve().plan == ["(move b a)"]
    assert task.replace(goal=iter(["(at b)"])).solve().plan == ["(move a b)"]
    assert task.solve().cost == 2
    no_init = pacplan.Task.from_text(DOMAIN, "(define (problem p) (:objects a) (:goal (at a)))")
    assert no_init.replace(init="(at a)").solve().plan == []


def test_a_fault_in_a_new_state_has_its_own_place(task):
    with pytest.raises(pacplan.InputError) as caught:
        task.replace(init=["(at a)", "(at b)) (:goal (at b)"])
    assert (caught.value.file, caught.value.line) == ("init", 2)
    with pytest.raises(pacplan.InputError, match="unknown object `z`"):
        task.replace(goal="(at z)")


def test_no_plan_is_an_outcome_with_a_reason(task, endless):
    stuck = task.replace(init=["(at c)", "(road a b)"], goal="(at a)").solve()
    assert not stuck
    assert (stuck.outcome, stuck.plan, stuck.cost) == ("unsolvable", None, None)
    assert "(at a)" in stuck.explain().message
    assert task.solve().explain() is None
    hard = pacplan.Task.from_text(*endless)
    assert hard.solve(work_limit=10**6).outcome == "gave-up"
    assert hard.solve(time_limit=0.05).outcome == "timed-out"


def test_plans_are_validated_in_every_form(task, files):
    Path("good.plan").write_text("0: (MOVE a b)\n1: (move b c)\n")
    assert pacplan.validate(*files, "good.plan") == (True, 2, None, None)
    assert task.validate(Path("good.plan"))
    assert task.validate("(move a b)\n(move b c)")
    verdict = pacplan.validate(*files, ["(move a b)", "(move a b)"])
    assert not verdict
    assert verdict.failed_step == 2
    assert "(at a)" in verdict.reason
    assert task.validate([]).failed_step is None


def test_exceptions_have_the_file_and_the_line(files):
    Path("typo.pddl").write_text(PROBLEM.replace("(road b c)", "(raod b c)"))
    with pytest.raises(ValueError, match=r"typo\.pddl:3:17") as caught:
        pacplan.solve(files[0], "typo.pddl")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.kind, error.file, error.line, error.column) == ("unknown-name", "typo.pddl", 3, 17)
    assert error.hint == "did you mean `road`?"
    with pytest.raises(OSError, match=r"missing\.pddl") as caught:
        pacplan.solve("missing.pddl", files[1])
    assert isinstance(caught.value, pacplan.FileError)
    with pytest.raises(pacplan.UnsupportedError):
        pacplan.Task.from_text("(define (domain d) (:process p))", PROBLEM)


def test_check_lists_errors_and_warnings(files):
    assert pacplan.check(*files) == []
    [unused] = pacplan.check(DOMAIN.replace("(?a ?b)", "(?a ?b ?c)"), text=True)
    assert (unused.kind, unused.line) == ("suspicious", 2)
    [unclosed] = pacplan.check(DOMAIN, PROBLEM[:-1], text=True)
    assert (unclosed.kind, unclosed.file) == ("syntax", "problem")
    with pytest.raises(pacplan.FileError):
        pacplan.check("missing.pddl")


def test_a_slip_that_is_accepted_gives_a_warning_at_the_call(files):
    Path("problem.pddl").write_text(PROBLEM.replace("(:domain walk)", "(:domain run)"))
    with pytest.warns(pacplan.PacplanWarning, match="another domain") as caught:
        pacplan.solve(*files)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"time_limt": 1}, TypeError, "did you mean `time_limit`"),
        ({"time_limit": "1"}, TypeError, "`time_limit`"),
        ({"time_limit": float("nan")}, ValueError, "positive"),
        ({"memory_limit": -1}, ValueError, "positive"),
        ({"work_limit": -1}, OverflowError, "`work_limit`"),
        ({"planner": "embeded"}, pacplan.InputError, "unknown planner"),
        ({"planner": "fast-downward", "planner_path": "nowhere"}, pacplan.PlannerError, "nowhere"),
    ],
)
def test_bad_options_are_named(task, options, error, words):
    with pytest.raises(error, match=words):
        task.solve(**options)


def test_a_task_can_be_sent_to_another_process(task):
    assert pickle.loads(pickle.dumps(task)).solve(time_limit=float("inf")).cost == 2


def test_the_second_command_prints_as_ff_does(files, run):
    screen = run("pacplan-ff -o domain.pddl -f problem.pddl").stdout
    assert "ff: found legal plan as follows" in screen
    assert "0: MOVE A B" in screen
