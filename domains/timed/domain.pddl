; Pac-Man against the ghosts. Up to the horizon a plan is a chain of legs, for each of which the
; problem says how the ghosts answer. Past the horizon it only names the ghosts that it will chase.
;
; Costs cannot be negative, so a plan pays for what it misses: ticks without
; a pill, and the ghosts that a power pill does not bring.
(define (domain pacman-timed)
  (:requirements :strips :typing :action-costs)
  (:types tile leg ghost count)
  (:constants now - leg nobody - ghost n0 - count)
  (:predicates
    (at ?tile - tile ?leg - leg)            ; Pac-Man is at the end of the leg
    (runs ?leg ?after - leg ?to - tile)
    (waits ?leg ?after - leg)
    (powers ?leg ?after - leg ?to - tile)   ; the leg ends on a power pill
    (last ?leg - leg)                       ; it ends at the horizon
    ; Each leg has a queue of frightened ghosts: those met at its end, then those left to chase,
    ; nearest first. Without an order, search would try every subset of them.
    (prey ?leg - leg ?ghost - ghost)        ; the head of the queue
    (meets ?leg - leg ?ghost ?behind - ghost)
    (sees ?leg - leg ?ghost ?behind - ghost)
    (eaten ?count - count)                  ; ghosts, on the present power pill
    (next ?count ?more - count)
    (hunted) (walked) (settled))
  (:functions
    (price ?leg - leg)
    (ghost-price ?leg - leg ?ghost - ghost)
    (onward-price ?leg - leg)
    (missed ?count - count)                 ; the worth of the ghosts after so many
    (saving-price)
    (total-cost) - number)

  (:action run
    :parameters (?from ?to - tile ?after ?leg - leg)
    :precondition (and (at ?from ?after) (runs ?leg ?after ?to) (prey ?after nobody))
    :effect (and (not (at ?from ?after)) (at ?to ?leg) (increase (total-cost) (price ?leg))))

  (:action wait
    :parameters (?tile - tile ?after ?leg - leg)
    :precondition (and (at ?tile ?after) (waits ?leg ?after))
    :effect (and (not (at ?tile ?after)) (at ?tile ?leg) (increase (total-cost) (price ?leg))))

  ; A new hunt begins, so the last one must be settled.
  (:action eat-power-pill
    :parameters (?from ?to - tile ?after ?leg - leg)
    :precondition (and (at ?from ?after) (powers ?leg ?after ?to) (prey ?after nobody) (settled))
    :effect (and (not (at ?from ?after)) (at ?to ?leg) (not (settled)) (eaten n0) (hunted)
                 (increase (total-cost) (price ?leg))))

  (:action eat-ghost
    :parameters (?ghost ?behind - ghost ?tile - tile ?leg - leg ?count ?more - count)
    :precondition (and (at ?tile ?leg) (prey ?leg ?ghost) (meets ?leg ?ghost ?behind)
                       (eaten ?count) (next ?count ?more))
    :effect (and (not (prey ?leg ?ghost)) (prey ?leg ?behind) (not (eaten ?count)) (eaten ?more)
                 (increase (total-cost) (ghost-price ?leg ?ghost))))

  (:action chase
    :parameters (?ghost ?behind - ghost ?tile - tile ?leg - leg ?count ?more - count)
    :precondition (and (at ?tile ?leg) (prey ?leg ?ghost) (sees ?leg ?ghost ?behind)
                       (eaten ?count) (next ?count ?more))
    :effect (and (not (prey ?leg ?ghost)) (prey ?leg ?behind) (not (eaten ?count)) (eaten ?more)
                 (increase (total-cost) (ghost-price ?leg ?ghost))))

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
