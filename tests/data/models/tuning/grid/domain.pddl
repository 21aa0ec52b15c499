; Columns and rows are objects. Eating is an action of its own, and a capsule pays for one ghost.
(define (domain grid)
  (:requirements :adl)
  (:types column row)
  (:predicates (at-x ?x - column) (at-y ?y - row) (powered)
               (across ?x ?to - column ?y - row) (along ?x - column ?y ?to - row)
               (food ?x - column ?y - row) (capsule ?x - column ?y - row) (ghost ?x - column ?y - row))
  (:action go-across
    :parameters (?x ?to - column ?y - row)
    :precondition (and (at-x ?x) (at-y ?y) (across ?x ?to ?y) (not (ghost ?x ?y)))
    :effect (and (not (at-x ?x)) (at-x ?to)))
  (:action go-along
    :parameters (?x - column ?y ?to - row)
    :precondition (and (at-x ?x) (at-y ?y) (along ?x ?y ?to) (not (ghost ?x ?y)))
    :effect (and (not (at-y ?y)) (at-y ?to)))
  (:action eat
    :parameters (?x - column ?y - row)
    :precondition (and (at-x ?x) (at-y ?y) (food ?x ?y))
    :effect (not (food ?x ?y)))
  (:action power-up
    :parameters (?x - column ?y - row)
    :precondition (and (at-x ?x) (at-y ?y) (capsule ?x ?y))
    :effect (and (not (capsule ?x ?y)) (powered)))
  (:action eat-ghost
    :parameters (?x - column ?y - row)
    :precondition (and (at-x ?x) (at-y ?y) (ghost ?x ?y) (powered))
    :effect (and (not (ghost ?x ?y)) (not (powered)))))
