; A ghost sees both ways along its row, by a recursive rule. Pac-Man may enter its sight only while a capsule lasts,
; and then eat it. Capsules grow back.
(define (domain sight)
  (:requirements :adl :derived-predicates)
  (:types cell direction count)
  (:constants left right - direction n0 - count)
  (:predicates (at ?c - cell) (leads ?a ?b - cell ?d - direction) (food ?c - cell) (capsule ?c - cell) (ghost ?c - cell)
               (timer ?n - count) (one-less ?n ?m - count) (full ?n - count) (watched ?c - cell))
  (:derived (watched ?c - cell)
    (or (ghost ?c) (exists (?b - cell) (and (watched ?b) (or (leads ?b ?c left) (leads ?b ?c right))))))
  (:action move
    :parameters (?from ?to - cell ?d - direction)
    :precondition (and (at ?from) (leads ?from ?to ?d) (or (not (watched ?to)) (not (timer n0))))
    :effect (and (not (at ?from)) (at ?to) (not (food ?to)) (not (ghost ?to))
                 (forall (?n - count) (not (timer ?n)))
                 (forall (?n ?m - count) (when (and (not (capsule ?to)) (timer ?n) (one-less ?n ?m)) (timer ?m)))
                 (forall (?n - count) (when (and (capsule ?to) (full ?n)) (timer ?n))))))
