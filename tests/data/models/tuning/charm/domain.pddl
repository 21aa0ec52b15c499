; A capsule pays for one ghost. Ghosts stand still, and block their tile until they are eaten.
(define (domain charm)
  (:requirements :adl)
  (:types cell)
  (:predicates (at ?c - cell) (next-to ?a ?b - cell) (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell) (charmed))
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (next-to ?from ?to) (imply (ghost ?to) (charmed)))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to))
                 (when (capsule ?to) (and (not (capsule ?to)) (charmed)))
                 (when (ghost ?to) (and (not (ghost ?to)) (not (charmed)))))))
