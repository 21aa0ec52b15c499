; Pac-Man in time: a corridor takes as long as it has moves, and a fright runs out while he moves.
; Ghosts are taken to stand still. A plan is for one ghost or the nearest pills, and is then made again.
(define (domain pacman-durative)
  (:requirements :typing :durative-actions :fluents :timed-initial-literals)
  (:types place segment)
  (:predicates
    (at ?place - place)
    (joins ?segment - segment ?from - place ?to - place)
    (visited ?place - place)     ; any pill there is eaten
    (swept ?segment - segment)   ; the pills between its ends are eaten
    (power-pill ?place - place)
    (plain ?place - place)       ; it has no power pill
    (ghost ?place - place)
    (clear ?place - place)       ; it has no ghost
    (frightened))
  (:functions
    (moves ?segment - segment)
    (fright-length)
    (walked))                    ; a fright can outlast the moves, so the makespan alone would not keep them few

  (:durative-action travel
    :parameters (?from - place ?to - place ?via - segment)
    :duration (= ?duration (moves ?via))
    :condition (and (at start (at ?from)) (at start (plain ?from)) (at start (joins ?via ?from ?to))
                    (at start (clear ?to)))
    :effect (and (at start (not (at ?from))) (at start (increase (walked) (moves ?via)))
                 (at end (at ?to)) (at end (visited ?to)) (at end (swept ?via))))

  ; The fright must last until he gets there.
  (:durative-action catch
    :parameters (?from - place ?to - place ?via - segment)
    :duration (= ?duration (moves ?via))
    :condition (and (at start (at ?from)) (at start (plain ?from)) (at start (joins ?via ?from ?to))
                    (at start (ghost ?to)) (at end (frightened)))
    :effect (and (at start (not (at ?from))) (at start (increase (walked) (moves ?via)))
                 (at end (at ?to)) (at end (visited ?to)) (at end (swept ?via))
                 (at end (not (ghost ?to))) (at end (clear ?to))))

  ; It runs beside his moves. He cannot leave a power pill uneaten, since a move needs a plain place.
  (:durative-action frighten
    :parameters (?place - place)
    :duration (= ?duration (fright-length))
    :condition (and (at start (at ?place)) (at start (power-pill ?place)))
    :effect (and (at start (not (power-pill ?place))) (at start (plain ?place))
                 (at start (frightened)) (at end (not (frightened))))))
