; One predicate says what each cell holds, with an action for each kind of cell. Moves under power cost more.
(define (domain contents)
  (:requirements :adl :action-costs)
  (:types cell thing)
  (:constants pacman food capsule ghost nothing - thing)
  (:predicates (in ?c - cell ?t - thing) (adjacent ?a ?b - cell) (weak) (strong))
  (:functions (total-cost) - number)
  (:action stroll
    :parameters (?from ?to - cell)
    :precondition (and (in ?from pacman) (adjacent ?from ?to) (weak) (or (in ?to nothing) (in ?to food)))
    :effect (and (not (in ?from pacman)) (in ?from nothing) (in ?to pacman) (not (in ?to nothing)) (not (in ?to food))
                 (increase (total-cost) 2)))
  (:action rush
    :parameters (?from ?to - cell)
    :precondition (and (in ?from pacman) (adjacent ?from ?to) (strong) (or (in ?to nothing) (in ?to food)))
    :effect (and (not (in ?from pacman)) (in ?from nothing) (in ?to pacman) (not (in ?to nothing)) (not (in ?to food))
                 (increase (total-cost) 3)))
  (:action eat-capsule
    :parameters (?from ?to - cell)
    :precondition (and (in ?from pacman) (adjacent ?from ?to) (in ?to capsule))
    :effect (and (not (in ?from pacman)) (in ?from nothing) (in ?to pacman) (not (in ?to capsule))
                 (not (weak)) (strong) (increase (total-cost) 2)))
  (:action eat-ghost
    :parameters (?from ?to - cell)
    :precondition (and (in ?from pacman) (adjacent ?from ?to) (in ?to ghost) (strong))
    :effect (and (not (in ?from pacman)) (in ?from nothing) (in ?to pacman) (not (in ?to ghost))
                 (not (strong)) (weak) (increase (total-cost) 2))))
