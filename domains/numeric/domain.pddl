; Pac-Man with numbers: a power pill's timer, and the score as the metric. Ghosts are taken to stand
; still: they block the way, and are eaten while the timer runs. A plan is for one ghost or a few
; pills, and is then made again.
(define (domain pacman-numeric)
  (:requirements :adl :numeric-fluents)
  (:types tile)
  (:predicates
    (at ?tile - tile)
    (adjacent ?from ?to - tile)
    (pill ?tile - tile)
    (power-pill ?tile - tile)
    (ghost ?tile - tile))
  (:functions
    (timer)            ; the moves that are left of the fright
    (fright-length)
    (score)
    (ghost-points))

  ; Each move loses a point, so that of two ways to the same pills the shorter scores more.
  (:action move
    :parameters (?from ?to - tile)
    :precondition (and (at ?from) (adjacent ?from ?to) (or (not (ghost ?to)) (> (timer) 0)))
    :effect (and (not (at ?from)) (at ?to)
                 (not (pill ?to)) (not (power-pill ?to)) (not (ghost ?to))
                 (decrease (score) 1)
                 (when (pill ?to) (increase (score) 10))
                 (when (ghost ?to) (increase (score) (ghost-points)))
                 (when (power-pill ?to) (assign (timer) (fright-length)))
                 (when (and (not (power-pill ?to)) (> (timer) 0)) (decrease (timer) 1)))))
