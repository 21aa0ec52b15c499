; A capsule loads one shot, which hits a ghost on a cell nearby. Walking into a ghost is allowed, and fatal.
(define (domain shooter)
  (:requirements :adl)
  (:types cell)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell) (loaded) (alive))
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (alive) (at ?from) (adjacent ?from ?to))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (when (ghost ?to) (not (alive)))))
  (:action load
    :parameters (?here - cell)
    :precondition (and (at ?here) (capsule ?here))
    :effect (and (not (capsule ?here)) (loaded)))
  (:action shoot
    :parameters (?here ?there - cell)
    :precondition (and (at ?here) (adjacent ?here ?there) (ghost ?there) (loaded))
    :effect (and (not (ghost ?there)) (not (loaded)))))
