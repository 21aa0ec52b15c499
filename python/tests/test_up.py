"""The reference is unified-planning's own validator, on its own example problems."""

import pytest
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.results import FailedValidationReason
from unified_planning.io import PDDLReader
from unified_planning.plans import SequentialPlan
from unified_planning.test.examples import get_example_problems

import pacplan

pacplan.up.register()
up.get_environment().credits_stream = None
EXAMPLES = {
    name: example
    for name, example in get_example_problems().items()
    if pacplan.up.Engine.supports(example.problem.kind)
}


def reference(problem, plan):
    name = "sequential_plan_validator" if isinstance(plan, SequentialPlan) else "up_time_triggered_validator"
    with up.PlanValidator(name=name) as validator:
        validator.skip_checks = True
        return validator.validate(problem, plan)


def read(task):
    return PDDLReader().parse_problem_string(task.domain, task.problem)


def test_many_examples_are_declared():
    assert len(EXAMPLES) >= 20


@pytest.mark.parametrize("name", EXAMPLES)
def test_what_is_declared_is_solved_and_validated(name):
    example = EXAMPLES[name]
    problem = example.problem
    with up.OneshotPlanner(name="pacplan") as planner:
        result = planner.solve(problem)
    assert (result.plan is not None) == example.solvable, result
    found = [result.plan] if example.solvable else []
    for plan in found:
        assert reference(problem, plan).status
    with up.PlanValidator(name="pacplan") as validator:
        for plan in [*found, *example.valid_plans, *example.invalid_plans]:
            if validator.supports_plan(plan.kind):
                ours, theirs = validator.validate(problem, plan), reference(problem, plan)
                assert ours.status == theirs.status, ours
                assert (ours.metric_evaluations or {}) == (theirs.metric_evaluations or {})
    if example.optimum is not None and pacplan.up.OptimalEngine.supports(problem.kind):
        with up.OneshotPlanner(name="pacplan-opt") as planner:
            result = planner.solve(problem)
        assert result.status == Status.SOLVED_OPTIMALLY
        assert list(reference(problem, result.plan).metric_evaluations.values()) == [example.optimum]


def test_an_exported_maze_gets_its_optimum():
    problem = read(pacplan.Game().board.export("corridors"))
    with up.OneshotPlanner(name="pacplan-opt") as planner:
        result = planner.solve(problem)
    with up.PlanValidator(name="pacplan") as validator:
        assert list(validator.validate(problem, result.plan).metric_evaluations.values()) == [248]
        first, second, *rest = result.plan.actions
        skipped = validator.validate(problem, SequentialPlan([second, *rest]))
        assert (skipped.reason, skipped.inapplicable_action) == (
            FailedValidationReason.INAPPLICABLE_ACTION,
            second,
        )
        assert (
            validator.validate(problem, SequentialPlan([first])).reason
            == FailedValidationReason.UNSATISFIED_GOALS
        )


def test_names_that_pddl_would_confuse_stay_apart():
    kind = up.UserType("object")
    lit = up.Fluent("not", thing=kind)
    things = [up.Object(name, kind) for name in ("a", "A", "a_1", "1 (x);", "é", "è")]
    switch = up.InstantaneousAction("and", x=kind)
    switch.add_effect(lit(switch.x), False)
    problem = up.Problem("odd names")
    problem.add_fluent(lit, default_initial_value=True)
    problem.add_objects(things)
    problem.add_action(switch)
    problem.set_initial_value(lit(things[0]), False)
    problem.add_goal(up.And(up.Not(lit(thing)) for thing in things))
    with up.OneshotPlanner(name="pacplan") as planner:
        plan = planner.solve(problem).plan
    assert {step.actual_parameters[0].object() for step in plan.actions} == set(things[1:])


def test_anytime_plans_get_better():
    domain = """(define (domain shop) (:requirements :action-costs) (:predicates (a) (b) (c) (card))
      (:functions (total-cost))
      (:action all :parameters () :precondition (and) :effect (and (a) (b) (c) (increase (total-cost) 9)))
      (:action join :parameters () :precondition (and) :effect (and (card) (increase (total-cost) 1)))
      (:action one :parameters () :precondition (card)
        :effect (and (a) (not (card)) (increase (total-cost) 1)))
      (:action two :parameters () :precondition (card)
        :effect (and (b) (c) (not (card)) (increase (total-cost) 1))))"""
    problem = """(define (problem p) (:domain shop) (:init (= (total-cost) 0)) (:goal (and (a) (b) (c)))
      (:metric minimize (total-cost)))"""
    problem = PDDLReader().parse_problem_string(domain, problem)
    with up.AnytimePlanner(name="pacplan") as planner:
        results = list(planner.get_solutions(problem, timeout=60))
    costs = [
        sum(reference(problem, result.plan).metric_evaluations.values()) for result in results if result.plan
    ]
    assert costs == sorted(set(costs), reverse=True)
    assert (costs[-1], results[-1].status) == (4, Status.SOLVED_OPTIMALLY)


def test_limits_have_their_own_statuses(endless):
    problem = PDDLReader().parse_problem_string(*endless)
    with up.OneshotPlanner(name="pacplan") as planner:
        assert planner.solve(problem, timeout=0.2).status == Status.TIMEOUT
    with up.OneshotPlanner(name="pacplan", params={"work_limit": 1000}) as planner:
        assert planner.solve(problem).status == Status.UNSOLVABLE_INCOMPLETELY
