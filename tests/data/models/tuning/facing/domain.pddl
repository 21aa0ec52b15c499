; Pac-Man moves only forwards, and turning takes a step. Any capsule makes the ghosts harmless for good.
(define (domain facing)
  (:requirements :adl)
  (:types cell direction)
  (:predicates (at ?c - cell) (facing ?d - direction) (leads ?a ?b - cell ?d - direction) (clockwise ?d ?e - direction)
               (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell) (immune))
  (:action forward
    :parameters (?from ?to - cell ?d - direction)
    :precondition (and (at ?from) (facing ?d) (leads ?from ?to ?d) (or (immune) (not (ghost ?to))))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (when (capsule ?to) (immune))))
  (:action turn
    :parameters (?d ?e - direction)
    :precondition (and (facing ?d) (or (clockwise ?d ?e) (clockwise ?e ?d)))
    :effect (and (not (facing ?d)) (facing ?e))))
