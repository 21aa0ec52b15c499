; Every move counts a timer down, and a capsule winds it up. Ghosts can be eaten meanwhile, and need not be.
(define (domain timer)
  (:requirements :adl)
  (:types cell count)
  (:constants n0 - count)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell)
               (timer ?n - count) (one-less ?n ?m - count) (full ?n - count))
  (:action move
    :parameters (?from ?to - cell ?now ?then - count)
    :precondition (and (at ?from) (adjacent ?from ?to) (not (capsule ?to)) (timer ?now) (one-less ?now ?then)
                       (not (and (ghost ?to) (= ?now n0))))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (not (ghost ?to)) (not (timer ?now)) (timer ?then)))
  (:action move-to-capsule
    :parameters (?from ?to - cell ?now ?then - count)
    :precondition (and (at ?from) (adjacent ?from ?to) (capsule ?to) (timer ?now) (full ?then))
    :effect (and (not (at ?from)) (at ?to) (not (capsule ?to)) (not (food ?to)) (not (timer ?now)) (timer ?then))))
