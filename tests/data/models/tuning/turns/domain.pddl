; Pac-Man and the world take turns. The world's turn counts the power down, and a last action wins.
(define (domain turns)
  (:requirements :adl)
  (:types cell count)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell)
               (my-turn) (their-turn) (won) (power ?n - count) (one-less ?n ?m - count) (full ?n - count))
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (my-turn) (at ?from) (adjacent ?from ?to)
                       (imply (ghost ?to) (exists (?n - count) (power ?n))))
    :effect (and (not (my-turn)) (their-turn) (not (at ?from)) (at ?to) (not (food ?to)) (not (ghost ?to))))
  (:action tick
    :parameters (?here - cell)
    :precondition (and (their-turn) (at ?here))
    :effect (and (not (their-turn)) (my-turn) (not (capsule ?here))
                 (forall (?n - count) (not (power ?n)))
                 (forall (?n ?m - count) (when (and (not (capsule ?here)) (power ?n) (one-less ?n ?m)) (power ?m)))
                 (forall (?n - count) (when (and (capsule ?here) (full ?n)) (power ?n)))))
  (:action win
    :parameters ()
    :precondition (and (my-turn) (forall (?c - cell) (not (food ?c))))
    :effect (won)))
