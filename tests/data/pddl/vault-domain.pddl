; A small domain with most of classical PDDL in it. A room is lit if a chain of
; wires leads to it from a switch that is on, and a guest walks only into lit rooms.
(define (domain vault)
  (:requirements :adl :derived-predicates :action-costs)
  (:types room item - object coin key - item)
  (:constants hall - room)
  (:predicates
    (at ?room - room)
    (door ?from - room ?to - room)
    (wire ?from - room ?to - room)
    (switch ?room - room)
    (on ?room - room)
    (lit ?room - room)
    (locked ?room - room)
    (lies ?item - item ?room - room)
    (held ?item - (either coin key)))
  (:functions (total-cost) - number (effort ?room - room) - number)

  (:derived (lit ?room - room)
    (or (= ?room hall)
        (on ?room)
        (exists (?other - room) (and (wire ?other ?room) (lit ?other)))))

  (:action walk
    :parameters (?from - room ?to - room)
    :precondition (and (at ?from) (lit ?to)
                       (or (door ?from ?to) (door ?to ?from))
                       (imply (locked ?to) (exists (?key - key) (held ?key))))
    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) (effort ?to))))

  (:action flip
    :parameters (?room - room)
    :precondition (and (switch ?room) (at hall))
    :effect (and (when (on ?room) (not (on ?room)))
                 (when (not (on ?room)) (on ?room))
                 (increase (total-cost) 1)))

  (:action gather
    :parameters (?room - room)
    :precondition (at ?room)
    :effect (and (forall (?item - item)
                   (when (lies ?item ?room) (and (held ?item) (not (lies ?item ?room)))))
                 (increase (total-cost) 2))))
