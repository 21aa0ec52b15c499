"""A problem of unified-planning as PDDL text, and plans in both directions.

That library's own writer lists every atom that could exist, which for a maze takes a thousand times as
long as the solve. This one writes only the atoms that hold.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from unified_planning.model import DurativeAction, OperatorKind
from unified_planning.plans import ActionInstance, SequentialPlan, TimeTriggeredPlan

_RESERVED = """and or not imply exists forall when either object number at over all start end assign increase
decrease scale-up scale-down total-cost total-time duration preference oneof unknown probabilistic
always sometime within step reach-goal"""
_OPERATORS = {
    OperatorKind.AND: "and",
    OperatorKind.OR: "or",
    OperatorKind.NOT: "not",
    OperatorKind.IMPLIES: "imply",
    OperatorKind.PLUS: "+",
    OperatorKind.MINUS: "-",
    OperatorKind.TIMES: "*",
    OperatorKind.DIV: "/",
    OperatorKind.LE: "<=",
    OperatorKind.LT: "<",
    OperatorKind.EQUALS: "=",
}
_TIMED_STEP = re.compile(r"(?P<start>[^:]+): (?P<step>\(.*\))(?: \[(?P<duration>.+)\])?")


def _list(*items: str) -> str:
    return f"({' '.join(items)})"


def _number(value: int | Fraction) -> str:
    return f"{Decimal(value.numerator) / value.denominator:f}"


class Writer:
    """Names are kept where PDDL allows them, and numbered where they would clash."""

    def __init__(self, problem: Any) -> None:
        self._problem = problem
        self._names: dict[tuple[str, Any], str] = {}
        self._items: dict[str, Any] = dict.fromkeys(_RESERVED.split())
        self._metric = problem.quality_metrics[0] if problem.quality_metrics else None
        self._has_costs = self._metric is not None and self._metric.is_minimize_action_costs()

    def _name(self, item: Any) -> str:
        key = (type(item).__name__, item.name)
        if key not in self._names:
            plain = re.sub(r"[^a-z0-9_-]", "_", item.name.lower())
            plain = plain if plain[:1].isalpha() else f"x{plain}"
            names = itertools.chain([plain], (f"{plain}_{number}" for number in itertools.count(1)))
            self._names[key] = next(name for name in names if name not in self._items)
            self._items[self._names[key]] = item
        return self._names[key]

    def _variable(self, variable: Any) -> str:
        return f"?{self._name(variable)}"

    def _typed(self, variables: Iterable[Any]) -> list[str]:
        return [f"{self._variable(variable)} - {self._name(variable.type)}" for variable in variables]

    def _expression(self, node: Any) -> str:
        if node.is_object_exp():
            return self._name(node.object())
        if node.is_parameter_exp():
            return self._variable(node.parameter())
        if node.is_variable_exp():
            return self._variable(node.variable())
        if node.is_bool_constant():
            return "(and)" if node.is_true() else "(or)"
        if node.is_constant():
            return _number(node.constant_value())
        arguments = [self._expression(argument) for argument in node.args]
        if node.is_fluent_exp():
            return _list(self._name(node.fluent()), *arguments)
        if node.is_iff():
            return _list("and", _list("imply", *arguments), _list("imply", *reversed(arguments)))
        if node.is_exists() or node.is_forall():
            variables = _list(*self._typed(node.variables()))
            return _list("exists" if node.is_exists() else "forall", variables, *arguments)
        return _list(_OPERATORS[node.node_type], *arguments)

    def _all(self, conditions: Iterable[Any]) -> str:
        return _list("and", *map(self._expression, conditions))

    def _effect(self, effect: Any) -> str:
        target = self._expression(effect.fluent)
        value = self._expression(effect.value)
        conditions = [self._expression(effect.condition)] if effect.is_conditional() else []
        if not effect.fluent.type.is_bool_type():
            verb = "increase" if effect.is_increase() else "decrease" if effect.is_decrease() else "assign"
            cases = [(conditions, _list(verb, target, value))]
        elif effect.value.is_bool_constant():
            cases = [(conditions, target if effect.value.is_true() else _list("not", target))]
        else:
            unless = _list("not", value)
            cases = [([*conditions, value], target), ([*conditions, unless], _list("not", target))]
        parts = [
            _list("when", _list("and", *guards), change) if guards else change for guards, change in cases
        ]
        text = _list("and", *parts)
        return _list("forall", _list(*self._typed(effect.forall)), text) if effect.is_forall() else text

    def _cost(self, action: Any) -> list[str]:
        cost = self._metric.get_action_cost(action) if self._metric and self._has_costs else None
        return [] if cost is None else [_list("increase", "(total-cost)", self._expression(cost))]

    def _action(self, action: Any) -> str:
        head = f"{self._name(action)} :parameters {_list(*self._typed(action.parameters))}"
        if isinstance(action, DurativeAction):
            return f"(:durative-action {head} {self._durative_body(action)})"
        effects = _list("and", *map(self._effect, action.effects), *self._cost(action))
        return f"(:action {head} :precondition {self._all(action.preconditions)} :effect {effects})"

    def _durative_body(self, action: Any) -> str:
        shortest, longest = map(self._expression, (action.duration.lower, action.duration.upper))
        if action.duration.is_left_open() or action.duration.is_right_open():
            raise NotImplementedError(f"the duration of {action.name} is an open interval, which PDDL lacks")
        bounds = f"(and (>= ?duration {shortest}) (<= ?duration {longest}))"
        duration = f"(= ?duration {shortest})" if shortest == longest else bounds
        conditions = [
            f"({when} {self._all(parts)})"
            for interval, parts in action.conditions.items()
            for when in _stretches(interval)
        ]
        effects = [
            f"({_moment(timing)} {self._effect(effect)})"
            for timing, parts in action.effects.items()
            for effect in parts
        ]
        effects += [f"(at end {cost})" for cost in self._cost(action)]
        return f":duration {duration} :condition {_list('and', *conditions)} :effect {_list('and', *effects)}"

    def domain(self) -> str:
        problem = self._problem
        types = [
            f"{self._name(kind)} - {self._name(kind.father) if kind.father else 'object'}"
            for kind in problem.user_types
        ]
        constants = [f"{self._name(item)} - {self._name(item.type)}" for item in problem.all_objects]
        predicates: list[str] = []
        functions = ["(total-cost)"] if self._has_costs else []
        for fluent in problem.fluents:
            declared = predicates if fluent.type.is_bool_type() else functions
            declared.append(_list(self._name(fluent), *self._typed(fluent.signature)))
        sections = [
            _list(":types", *types),
            _list(":constants", *constants),
            _list(":predicates", *predicates),
            _list(":functions", *functions),
            *map(self._action, problem.actions),
        ]
        return "\n".join(["(define (domain up)", *sections, ")"])

    def _initial_values(self) -> Iterator[tuple[str, Any]]:
        problem = self._problem
        given = problem.explicit_initial_values
        for atom, value in given.items():
            if not value.is_false():
                yield self._expression(atom), value
        for fluent, default in problem.fluents_defaults.items():
            if not default.is_false():
                choices = [list(problem.objects(parameter.type)) for parameter in fluent.signature]
                atoms = (fluent(*arguments) for arguments in itertools.product(*choices))
                yield from ((self._expression(atom), default) for atom in atoms if atom not in given)

    def _fact(self, atom: str, value: Any) -> str:
        if value.is_bool_constant():
            return atom if value.is_true() else _list("not", atom)
        return _list("=", atom, self._expression(value))

    def _metric_section(self) -> str:
        metric = self._metric
        if metric is None or metric.is_minimize_sequential_plan_length():
            return ""
        if self._has_costs:
            return "(:metric minimize (total-cost))"
        if metric.is_minimize_makespan():
            return "(:metric minimize (total-time))"
        direction = "minimize" if metric.is_minimize_expression_on_final_state() else "maximize"
        return _list(":metric", direction, self._expression(metric.expression))

    def problem(self) -> str:
        facts = [self._fact(atom, value) for atom, value in self._initial_values()]
        facts += ["(= (total-cost) 0)"] if self._has_costs else []
        for timing, effects in self._problem.timed_effects.items():
            for effect in effects:
                if effect.is_conditional() or effect.is_forall() or not effect.value.is_bool_constant():
                    raise NotImplementedError(f"a timed effect can only set a fact, unlike {effect}")
                fact = self._fact(self._expression(effect.fluent), effect.value)
                facts.append(_list("at", _number(timing.delay), fact))
        sections = [_list(":init", *facts), _list(":goal", self._all(self._problem.goals))]
        return "\n".join(["(define (problem up) (:domain up)", *sections, self._metric_section(), ")"])

    def _instance(self, step: str) -> Any:
        action, *arguments = (self._items[name] for name in step[1:-1].split())
        return ActionInstance(action, tuple(arguments))

    def read_plan(self, lines: list[str]) -> Any:
        environment = self._problem.environment
        has_durations = any(isinstance(action, DurativeAction) for action in self._problem.actions)
        if not (has_durations or self._problem.timed_effects):
            return SequentialPlan([self._instance(line) for line in lines], environment)
        steps = []
        for index, line in enumerate(lines):
            timed = _TIMED_STEP.fullmatch(line)
            start, step, duration = timed.groups() if timed else (index, line, None)
            length = None if duration is None else Fraction(duration)
            steps.append((Fraction(start), self._instance(step), length))
        return TimeTriggeredPlan(steps, environment)

    def step(self, instance: Any) -> str:
        return _list(self._name(instance.action), *map(self._expression, instance.actual_parameters))


def _moment(timing: Any) -> str:
    return "at start" if timing.is_from_start() else "at end"


def _stretches(interval: Any) -> list[str]:
    """PDDL's `over all` leaves out both ends."""
    if interval.lower == interval.upper:
        return [_moment(interval.lower)]
    start = [] if interval.is_left_open() else ["at start"]
    end = [] if interval.is_right_open() else ["at end"]
    return [*start, "over all", *end]
