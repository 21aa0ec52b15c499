; No action has a parameter: where `forward` leads depends on the heading. A ghost is fatal before the first capsule.
(define (domain forward)
  (:requirements :adl)
  (:types cell direction)
  (:predicates (at ?c - cell) (facing ?d - direction) (leads ?a ?b - cell ?d - direction) (clockwise ?d ?e - direction)
               (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell) (immune) (alive))
  (:action forward
    :parameters ()
    :precondition (alive)
    :effect (forall (?a ?b - cell ?d - direction)
              (and (when (and (at ?a) (facing ?d) (leads ?a ?b ?d)) (and (not (at ?a)) (at ?b) (not (food ?b))))
                   (when (and (at ?a) (facing ?d) (leads ?a ?b ?d) (capsule ?b)) (immune))
                   (when (and (at ?a) (facing ?d) (leads ?a ?b ?d) (ghost ?b) (not (immune))) (not (alive))))))
  (:action turn-right
    :parameters ()
    :precondition (and)
    :effect (forall (?d ?e - direction) (when (and (facing ?d) (clockwise ?d ?e)) (and (not (facing ?d)) (facing ?e)))))
  (:action turn-left
    :parameters ()
    :precondition (and)
    :effect (forall (?d ?e - direction) (when (and (facing ?d) (clockwise ?e ?d)) (and (not (facing ?d)) (facing ?e))))))
