; Each ghost walks a beat of six steps, over and over. Pac-Man may wait, and may not meet or pass one.
(define (domain patrol)
  (:requirements :adl)
  (:types cell phase)
  (:predicates (at ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell)
               (now ?p - phase) (next ?p ?q - phase) (ghost ?c - cell ?p - phase))
  (:action move
    :parameters (?from ?to - cell ?p ?q - phase)
    :precondition (and (at ?from) (or (adjacent ?from ?to) (= ?from ?to)) (now ?p) (next ?p ?q)
                       (not (ghost ?to ?q)) (not (and (ghost ?to ?p) (ghost ?from ?q))))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (not (now ?p)) (now ?q))))
