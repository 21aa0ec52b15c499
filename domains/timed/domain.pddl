; Pac-Man against the ghosts. Up to the horizon a plan is a chain of legs, for each of which the
; problem says how the ghosts answer. Past the horizon it only names the ghosts that it will chase.
;
; Costs cannot be negative, so a plan pays for what it misses: ticks without
; a pill, and the ghosts that a power pill does not bring.
(define (domain pacman-timed)
  (:requirements :strips :typing :action-costs)
  (:types tile leg ghost count)
  (:constants now - leg n0 - count)
  (:predicates
    (at ?tile - tile ?leg - leg)            ; Pac-Man is at the end of the leg
    (runs ?leg ?after - leg ?to - tile)
    (waits ?leg ?after - leg)
    (powers ?leg ?after - leg ?to - tile)   ; the leg ends on a power pill
    (meets ?leg - leg ?ghost - ghost)       ; it ends on a frightened ghost
    (last ?leg - leg)                       ; it ends at the horizon
    (prey ?leg - leg ?ghost - ghost)        ; the ghost is still frightened there
    (eaten ?count - count)                  ; ghosts, on the present power pill
    (next ?count ?more - count)
    (hunted) (walked) (settled))
  (:functions
    (price ?leg - leg)
    (catch-price ?leg - leg)
    (chase-price ?leg - leg ?ghost - ghost)
    (onward-price ?leg - leg)
    (missed ?count - count)                 ; the worth of the ghosts after so many
    (saving-price)
    (total-cost) - number)

  (:action run
    :parameters (?from ?to - tile ?after ?leg - leg)
    :precondition (and (at ?from ?after) (runs ?leg ?after ?to))
    :effect (and (not (at ?from ?after)) (at ?to ?leg) (increase (total-cost) (price ?leg))))

  (:action wait
    :parameters (?tile - tile ?after ?leg - leg)
    :precondition (and (at ?tile ?after) (waits ?leg ?after))
    :effect (and (not (at ?tile ?after)) (at ?tile ?leg) (increase (total-cost) (price ?leg))))

  ; A new hunt begins, so the last one must be settled.
  (:action eat-power-pill
    :parameters (?from ?to - tile ?after ?leg - leg)
    :precondition (and (at ?from ?after) (powers ?leg ?after ?to) (settled))
    :effect (and (not (at ?from ?after)) (at ?to ?leg) (not (settled)) (eaten n0) (hunted)
                 (increase (total-cost) (price ?leg))))

  (:action eat-ghost
    :parameters (?ghost - ghost ?tile - tile ?leg - leg ?count ?more - count)
    :precondition (and (at ?tile ?leg) (meets ?leg ?ghost) (eaten ?count) (next ?count ?more))
    :effect (and (not (meets ?leg ?ghost)) (not (eaten ?count)) (eaten ?more)
                 (increase (total-cost) (catch-price ?leg))))

  (:action chase
    :parameters (?ghost - ghost ?tile - tile ?leg - leg ?count ?more - count)
    :precondition (and (at ?tile ?leg) (prey ?leg ?ghost) (eaten ?count) (next ?count ?more))
    :effect (and (not (prey ?leg ?ghost)) (not (eaten ?count)) (eaten ?more)
                 (increase (total-cost) (chase-price ?leg ?ghost))))

  (:action end-hunt
    :parameters (?count - count)
    :precondition (eaten ?count)
    :effect (and (not (eaten ?count)) (settled) (increase (total-cost) (missed ?count))))

  ; The goal asks for a hunt. This puts it off, at the price of what a later one is likely to miss.
  (:action save-power-pills
    :parameters ()
    :precondition (walked)
    :effect (and (hunted) (increase (total-cost) (saving-price))))

  (:action go-on
    :parameters (?tile - tile ?leg - leg)
    :precondition (and (at ?tile ?leg) (last ?leg) (settled))
    :effect (and (not (at ?tile ?leg)) (walked) (increase (total-cost) (onward-price ?leg)))))
