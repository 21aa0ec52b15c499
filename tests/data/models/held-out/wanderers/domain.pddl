; Each ghost follows the wall on its right, in a round of its own length. They all move in one step, after Pac-Man's.
(define (domain wanderers)
  (:requirements :adl)
  (:types cell direction ghost)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell) (my-turn)
               (ghost-at ?g - ghost ?c - cell ?d - direction) (follows ?a - cell ?d - direction ?b - cell ?e - direction))
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (my-turn) (at ?from) (adjacent ?from ?to)
                       (not (exists (?g - ghost ?d - direction) (or (ghost-at ?g ?from ?d) (ghost-at ?g ?to ?d)))))
    :effect (and (not (my-turn)) (not (at ?from)) (at ?to) (not (food ?to))))
  (:action move-ghosts
    :parameters ()
    :precondition (not (my-turn))
    :effect (and (my-turn)
                 (forall (?g - ghost ?a ?b - cell ?d ?e - direction)
                   (when (and (ghost-at ?g ?a ?d) (follows ?a ?d ?b ?e))
                         (and (not (ghost-at ?g ?a ?d)) (ghost-at ?g ?b ?e)))))))
