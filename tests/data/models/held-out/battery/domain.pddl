; A number holds the charge, and each move takes one. It is filled at the start, or where a capsule is.
(define (domain battery)
  (:requirements :typing :negative-preconditions :fluents)
  (:types cell)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell) (socket ?c - cell))
  (:functions (charge))
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (adjacent ?from ?to) (>= (charge) 1))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (decrease (charge) 1)))
  (:action plug-in
    :parameters (?here - cell)
    :precondition (and (at ?here) (socket ?here))
    :effect (and (assign (charge) 80))))
