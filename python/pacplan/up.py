"""The embedded planner and the validator as engines of unified-planning.

After `pacplan.up.register()`, "pacplan" is a `OneshotPlanner`, an `AnytimePlanner` and a `PlanValidator`,
and "pacplan-opt" is a `OneshotPlanner` whose plans are optimal.
"""

from __future__ import annotations

import time
import warnings
from collections.abc import Iterator
from fractions import Fraction
from typing import IO, Any

from unified_planning import engines
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines import mixins
from unified_planning.engines.results import FailedValidationReason, correct_plan_generation_result
from unified_planning.environment import Environment, get_environment
from unified_planning.model import ProblemKind
from unified_planning.model.problem_kind_versioning import LATEST_PROBLEM_KIND_VERSION
from unified_planning.plans import PlanKind

from ._native import Solution, Task
from ._up_writer import Writer
from .errors import InputError, PacplanWarning

_CLASSICAL = """
    ACTION_BASED FLAT_TYPING HIERARCHICAL_TYPING
    NEGATIVE_CONDITIONS DISJUNCTIVE_CONDITIONS EQUALITIES EXISTENTIAL_CONDITIONS UNIVERSAL_CONDITIONS
    CONDITIONAL_EFFECTS FORALL_EFFECTS STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS FLUENTS_IN_BOOLEAN_ASSIGNMENTS
    PLAN_LENGTH ACTIONS_COST STATIC_FLUENTS_IN_ACTIONS_COST INT_NUMBERS_IN_ACTIONS_COST
    REAL_NUMBERS_IN_ACTIONS_COST UNDEFINED_INITIAL_NUMERIC
""".split()
_NUMERIC = """
    SIMPLE_NUMERIC_PLANNING GENERAL_NUMERIC_PLANNING INT_FLUENTS REAL_FLUENTS
    INCREASE_EFFECTS DECREASE_EFFECTS
    STATIC_FLUENTS_IN_NUMERIC_ASSIGNMENTS FLUENTS_IN_NUMERIC_ASSIGNMENTS FLUENTS_IN_ACTIONS_COST FINAL_VALUE
""".split()
_TEMPORAL = """
    CONTINUOUS_TIME TIMED_EFFECTS DURATION_INEQUALITIES MAKESPAN
    STATIC_FLUENTS_IN_DURATIONS FLUENTS_IN_DURATIONS INT_TYPE_DURATIONS REAL_TYPE_DURATIONS
""".split()
_STATUSES = {
    "unsolvable": Status.UNSOLVABLE_PROVEN,
    "gave-up": Status.UNSOLVABLE_INCOMPLETELY,
    "timed-out": Status.TIMEOUT,
    "out-of-memory": Status.MEMOUT,
    "unsupported": Status.UNSUPPORTED_PROBLEM,
}


def register(environment: Environment | None = None) -> None:
    """Adds the engines to an environment, which by default is the global one."""
    factory = get_environment(environment).factory
    for name, engine in (("pacplan", Engine), ("pacplan-opt", OptimalEngine)):
        if name not in factory.engines:
            factory.add_engine(name, __name__, engine.__name__)


def _task(writer: Writer) -> Task:
    return Task.from_text(writer.domain(), writer.problem())


def _errors(message: object) -> list[engines.LogMessage]:
    return [engines.LogMessage(engines.LogLevel.ERROR, str(message))]


class _Planner(engines.Engine, mixins.OneshotPlannerMixin):
    _is_optimal = False

    def __init__(self, memory_limit: float | None = None, work_limit: int | None = None) -> None:
        """The `params` are limits, as for `pacplan.solve`."""
        engines.Engine.__init__(self)
        mixins.OneshotPlannerMixin.__init__(self)
        self._limits: dict[str, Any] = {"memory_limit": memory_limit, "work_limit": work_limit}

    @classmethod
    def supports(cls, problem_kind: ProblemKind) -> bool:
        # A timed effect can only set a fact, and a kind does not say what its timed effects do.
        features = problem_kind.features
        may_time_numbers = "TIMED_EFFECTS" in features and features & {"INT_FLUENTS", "REAL_FLUENTS"}
        return bool(problem_kind <= cls.supported_kind()) and not may_time_numbers

    def _solve(
        self,
        problem: Any,
        heuristic: Any = None,
        timeout: float | None = None,
        output_stream: IO[str] | None = None,
    ) -> engines.PlanGenerationResult:
        if heuristic is not None:
            warnings.warn("pacplan uses its own heuristics", PacplanWarning, stacklevel=3)
        return next(self._results(problem, timeout, output_stream, improves=False))

    def _results(
        self, problem: Any, timeout: float | None, stream: IO[str] | None, improves: bool
    ) -> Iterator[engines.PlanGenerationResult]:
        """The first plan; and if it `improves`, the best one within the time after that."""
        started = time.monotonic()
        writer = Writer(problem)
        try:
            task = _task(writer)
        except (InputError, NotImplementedError) as error:
            yield engines.PlanGenerationResult(
                Status.UNSUPPORTED_PROBLEM, None, self.name, None, _errors(error)
            )
            return

        def solve(anytime: bool) -> Solution:
            left = None if timeout is None else max(timeout - (time.monotonic() - started), 1e-9)
            solution = task.solve(optimal=self._is_optimal, anytime=anytime, time_limit=left, **self._limits)
            if stream is not None:
                print(solution.message, file=stream)
            return solution

        first = solve(anytime=False)
        result = self._result(problem, writer, first)
        if not (improves and first) or first.optimal:
            yield result
            return
        yield engines.PlanGenerationResult(Status.INTERMEDIATE, result.plan, self.name, result.metrics)
        best = solve(anytime=True)
        # Each plan must be better than the last, so a last word that has none holds only its status.
        result = self._result(problem, writer, best if best else first)
        if not _is_better(problem, best, first):
            result.plan = None
        yield result

    def _result(self, problem: Any, writer: Writer, solution: Solution) -> engines.PlanGenerationResult:
        metrics = {key: str(value) for key, value in (solution.statistics or {}).items()}
        metrics["engine_internal_time"] = str(solution.seconds)
        lines = solution.plan
        if lines is None:
            status = _STATUSES.get(solution.outcome, Status.INTERNAL_ERROR)
            return engines.PlanGenerationResult(status, None, self.name, metrics, _errors(solution.message))
        is_best = solution.optimal and problem.quality_metrics
        status = Status.SOLVED_OPTIMALLY if is_best else Status.SOLVED_SATISFICING
        plan = writer.read_plan(lines)
        result = engines.PlanGenerationResult(status, plan, self.name, metrics)
        if plan.kind == PlanKind.TIME_TRIGGERED_PLAN:
            # The problem may want more time between two events than the plan leaves.
            return correct_plan_generation_result(result, problem, None)
        return result


def _is_better(problem: Any, new: Solution, old: Solution) -> bool:
    if new.cost is None or old.cost is None:
        return False
    maximises = any(metric.is_maximize_expression_on_final_state() for metric in problem.quality_metrics)
    return new.cost > old.cost if maximises else new.cost < old.cost


class Engine(_Planner, mixins.AnytimePlannerMixin, mixins.PlanValidatorMixin):
    """Finds a plan quickly, goes on to better ones, and validates plans."""

    @property
    def name(self) -> str:
        return "pacplan"

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(_CLASSICAL + _NUMERIC + _TEMPORAL, LATEST_PROBLEM_KIND_VERSION)

    @staticmethod
    def satisfies(optimality_guarantee: engines.OptimalityGuarantee) -> bool:
        return optimality_guarantee == engines.OptimalityGuarantee.SATISFICING

    @staticmethod
    def ensures(anytime_guarantee: engines.AnytimeGuarantee) -> bool:
        return anytime_guarantee == engines.AnytimeGuarantee.INCREASING_QUALITY

    @staticmethod
    def supports_plan(plan_kind: PlanKind) -> bool:
        # Plans with times may have simultaneous events there that PDDL 2.1 forbids.
        return plan_kind == PlanKind.SEQUENTIAL_PLAN

    def _get_solutions(
        self, problem: Any, timeout: float | None = None, output_stream: IO[str] | None = None
    ) -> Iterator[engines.PlanGenerationResult]:
        return self._results(problem, timeout, output_stream, improves=True)

    def _validate(self, problem: Any, plan: Any) -> engines.ValidationResult:
        statuses = engines.ValidationResultStatus
        writer = Writer(problem)
        try:
            task = _task(writer)
        except (InputError, NotImplementedError) as error:
            return engines.ValidationResult(statuses.UNKNOWN, self.name, _errors(error))
        try:
            verdict = task.validate(map(writer.step, plan.actions))
        except InputError as error:
            return engines.ValidationResult(statuses.INVALID, self.name, _errors(error.message))
        if verdict:
            values: Any = {metric: Fraction(str(verdict.cost)) for metric in problem.quality_metrics}
            return engines.ValidationResult(statuses.VALID, self.name, [], values or None)
        result = engines.ValidationResult(statuses.INVALID, self.name, _errors(verdict.reason))
        result.reason = FailedValidationReason.UNSATISFIED_GOALS
        if verdict.failed_step is not None:
            result.reason = FailedValidationReason.INAPPLICABLE_ACTION
            result.inapplicable_action = plan.actions[verdict.failed_step - 1]
        return result


class OptimalEngine(_Planner):
    """Gives only a plan that is proved the best."""

    _is_optimal = True

    @property
    def name(self) -> str:
        return "pacplan-opt"

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(_CLASSICAL + _NUMERIC, LATEST_PROBLEM_KIND_VERSION)

    @staticmethod
    def satisfies(optimality_guarantee: engines.OptimalityGuarantee) -> bool:
        return True
