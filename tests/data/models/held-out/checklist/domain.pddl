; The goal is a recursive rule down a list of the pills. A capsule, once swallowed, pays for one ghost.
(define (domain checklist)
  (:requirements :adl :derived-predicates)
  (:types cell)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell) (strong)
               (before ?a ?b - cell) (last ?c - cell) (cleared-from ?c - cell))
  (:derived (cleared-from ?c - cell)
    (and (not (food ?c)) (or (last ?c) (exists (?next - cell) (and (before ?c ?next) (cleared-from ?next))))))
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (adjacent ?from ?to) (not (ghost ?to)))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to))))
  (:action swallow
    :parameters (?here - cell)
    :precondition (and (at ?here) (capsule ?here) (not (strong)))
    :effect (and (not (capsule ?here)) (strong)))
  (:action bite
    :parameters (?here ?there - cell)
    :precondition (and (at ?here) (adjacent ?here ?there) (ghost ?there) (strong))
    :effect (and (not (ghost ?there)) (not (strong)))))
