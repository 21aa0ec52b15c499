; Pac-Man against the ghosts over a short horizon, in typed STRIPS.
; A time step is a tick. The plan ends somewhere with a way out, and is
; made again when it ends or when a ghost departs from the prediction.
(define (domain pacman-timed)
  (:requirements :strips :typing)
  (:types tile time ghost)
  (:predicates
    (at ?tile - tile ?time - time)
    (adjacent ?from - tile ?to - tile)
    (next ?now - time ?then - time)
    (open ?tile - tile ?time - time)      ; no ghost and no power pill is there
    (way-out ?tile - tile ?time - time)   ; a path leads on that no ghost can cut
    (ghost-at ?ghost - ghost ?tile - tile ?time - time)  ; as predicted
    (edible ?ghost - ghost)
    (power-pill ?tile - tile)
    (visited ?tile - tile)
    (caught ?ghost - ghost)
    (out-of-danger))

  (:action wait
    :parameters (?tile - tile ?now - time ?then - time)
    :precondition (and (at ?tile ?now) (next ?now ?then) (open ?tile ?then))
    :effect (and (not (at ?tile ?now)) (at ?tile ?then)))

  (:action move
    :parameters (?from - tile ?to - tile ?now - time ?then - time)
    :precondition (and (at ?from ?now) (adjacent ?from ?to) (next ?now ?then) (open ?to ?then))
    :effect (and (not (at ?from ?now)) (at ?to ?then) (visited ?to)))

  ; The ghosts turn round, so no prediction holds after this. The next plan hunts them.
  (:action eat-power-pill
    :parameters (?from - tile ?to - tile ?now - time ?then - time)
    :precondition (and (at ?from ?now) (adjacent ?from ?to) (next ?now ?then) (power-pill ?to))
    :effect (and (not (at ?from ?now)) (at ?to ?then) (visited ?to) (not (power-pill ?to))))

  (:action eat-ghost
    :parameters (?ghost - ghost ?tile - tile ?now - time)
    :precondition (and (at ?tile ?now) (ghost-at ?ghost ?tile ?now) (edible ?ghost))
    :effect (and (caught ?ghost) (not (edible ?ghost))))

  (:action finish
    :parameters (?tile - tile ?now - time)
    :precondition (and (at ?tile ?now) (way-out ?tile ?now))
    :effect (and (not (at ?tile ?now)) (out-of-danger))))
