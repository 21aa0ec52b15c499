; Each move uses up stamina, which a rest on a capsule's cell restores. There are no ghosts.
(define (domain stamina)
  (:requirements :strips :typing)
  (:types cell count)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (visited ?c - cell) (capsule ?c - cell)
               (stamina ?n - count) (one-less ?n ?m - count) (full ?n - count))
  (:action move
    :parameters (?from ?to - cell ?now ?then - count)
    :precondition (and (at ?from) (adjacent ?from ?to) (stamina ?now) (one-less ?now ?then))
    :effect (and (not (at ?from)) (at ?to) (visited ?to) (not (stamina ?now)) (stamina ?then)))
  (:action rest
    :parameters (?here - cell ?now ?then - count)
    :precondition (and (at ?here) (capsule ?here) (stamina ?now) (full ?then))
    :effect (and (not (stamina ?now)) (stamina ?then))))
