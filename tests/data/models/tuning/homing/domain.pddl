; A capsule pays for one step onto a ghost, which stays where it is. Pac-Man must come back to his start.
(define (domain homing)
  (:requirements :strips :typing :negative-preconditions)
  (:types cell)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (visited ?c - cell) (capsule ?c - cell) (ghost ?c - cell) (shield))
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (adjacent ?from ?to) (not (ghost ?to)))
    :effect (and (not (at ?from)) (at ?to) (visited ?to)))
  (:action push-past
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (adjacent ?from ?to) (ghost ?to) (shield))
    :effect (and (not (at ?from)) (at ?to) (visited ?to) (not (shield))))
  (:action pick-up
    :parameters (?here - cell)
    :precondition (and (at ?here) (capsule ?here) (not (shield)))
    :effect (and (not (capsule ?here)) (shield))))
