; The plan moves the ghosts too. After each of Pac-Man's moves every ghost must take a step, and none may meet him.
(define (domain puppets)
  (:requirements :adl)
  (:types cell player)
  (:constants pacman - player)
  (:predicates (at ?c - cell) (ghost-at ?g - player ?c - cell) (adjacent ?a ?b - cell) (food ?c - cell)
               (turn ?p - player) (precedes ?p ?q - player))
  (:action move
    :parameters (?from ?to - cell ?next - player)
    :precondition (and (turn pacman) (precedes pacman ?next) (at ?from) (adjacent ?from ?to)
                       (forall (?g - player) (not (ghost-at ?g ?to))))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (not (turn pacman)) (turn ?next)))
  (:action move-ghost
    :parameters (?g ?next - player ?from ?to - cell)
    :precondition (and (turn ?g) (precedes ?g ?next) (ghost-at ?g ?from) (adjacent ?from ?to) (not (at ?to)))
    :effect (and (not (ghost-at ?g ?from)) (ghost-at ?g ?to) (not (turn ?g)) (turn ?next))))
