; One `step` has a conditional effect for each heading. A capsule pays for one ghost, and eating is an action of its own.
(define (domain compass)
  (:requirements :adl)
  (:types cell direction)
  (:constants up right down left - direction)
  (:predicates (at ?c - cell) (heading ?d - direction) (leads ?a ?b - cell ?d - direction)
               (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell) (armed))
  (:action face
    :parameters (?old ?new - direction)
    :precondition (heading ?old)
    :effect (and (not (heading ?old)) (heading ?new)))
  (:action step
    :parameters (?from - cell)
    :precondition (and (at ?from) (not (ghost ?from)))
    :effect (forall (?to - cell)
              (and (when (and (heading up) (leads ?from ?to up)) (and (not (at ?from)) (at ?to)))
                   (when (and (heading right) (leads ?from ?to right)) (and (not (at ?from)) (at ?to)))
                   (when (and (heading down) (leads ?from ?to down)) (and (not (at ?from)) (at ?to)))
                   (when (and (heading left) (leads ?from ?to left)) (and (not (at ?from)) (at ?to))))))
  (:action eat
    :parameters (?here - cell)
    :precondition (and (at ?here) (food ?here))
    :effect (not (food ?here)))
  (:action arm
    :parameters (?here - cell)
    :precondition (and (at ?here) (capsule ?here))
    :effect (and (not (capsule ?here)) (armed)))
  (:action fight
    :parameters (?here - cell)
    :precondition (and (at ?here) (ghost ?here) (armed))
    :effect (and (not (ghost ?here)) (not (armed)))))
