; Pac-Man as it is often first written: no types, a separate action to eat, and negative goals.
(define (domain pacman-untyped)
  (:requirements :strips :negative-preconditions :disjunctive-preconditions)
  (:constants pacman food)
  (:predicates (in ?place ?thing) (link ?one ?other))

  (:action go
    :parameters (?from ?to)
    :precondition (and (in ?from pacman) (or (link ?from ?to) (link ?to ?from)))
    :effect (and (not (in ?from pacman)) (in ?to pacman)))

  (:action eat
    :parameters (?place)
    :precondition (and (in ?place pacman) (in ?place food))
    :effect (not (in ?place food))))
