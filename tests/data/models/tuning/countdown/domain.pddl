; A capsule lasts a number of moves, which cost twice as much. A ghost's tile can be entered only meanwhile.
(define (domain countdown)
  (:requirements :adl :action-costs)
  (:types cell count)
  (:constants n0 - count)
  (:predicates (at ?c - cell) (next-to ?a ?b - cell) (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell)
               (timer ?n - count) (one-less ?n ?m - count) (full ?n - count))
  (:functions (total-cost) - number)
  (:action walk
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (next-to ?from ?to) (timer n0) (not (ghost ?to)))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (increase (total-cost) 1)))
  (:action charge
    :parameters (?from ?to - cell ?now ?then - count)
    :precondition (and (at ?from) (next-to ?from ?to) (timer ?now) (one-less ?now ?then))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (not (ghost ?to))
                 (not (timer ?now)) (timer ?then) (increase (total-cost) 2)))
  (:action swallow
    :parameters (?here - cell ?most - count)
    :precondition (and (at ?here) (capsule ?here) (timer n0) (full ?most))
    :effect (and (not (capsule ?here)) (not (timer n0)) (timer ?most))))
