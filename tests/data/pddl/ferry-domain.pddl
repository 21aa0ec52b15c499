; A ferry that burns fuel, and a harbour that the tide closes.
(define (domain ferry)
  (:requirements :typing :durative-actions :fluents :timed-initial-literals)
  (:types port car)
  (:predicates (moored ?p - port) (waiting ?c - car ?p - port) (aboard ?c - car) (open ?p - port) (pump ?p - port))
  (:functions (fuel) (tank) (miles ?from ?to - port))

  (:durative-action sail
    :parameters (?from ?to - port)
    :duration (= ?duration (/ (miles ?from ?to) 2))
    :condition (and (at start (moored ?from)) (at start (>= (fuel) (miles ?from ?to))) (at end (open ?to)))
    :effect (and (at start (not (moored ?from))) (at start (decrease (fuel) (miles ?from ?to))) (at end (moored ?to))))

  (:durative-action refuel
    :parameters (?p - port)
    :duration (= ?duration (/ (- (tank) (fuel)) 4))
    :condition (and (at start (pump ?p)) (at start (< (fuel) (tank))) (over all (moored ?p)))
    :effect (and (at end (assign (fuel) (tank)))))

  (:durative-action board
    :parameters (?c - car ?p - port)
    :duration (= ?duration 1)
    :condition (and (at start (waiting ?c ?p)) (over all (moored ?p)))
    :effect (and (at start (not (waiting ?c ?p))) (at end (aboard ?c))))

  (:durative-action land
    :parameters (?c - car ?p - port)
    :duration (= ?duration 1)
    :condition (and (at start (aboard ?c)) (over all (moored ?p)))
    :effect (and (at start (not (aboard ?c))) (at end (waiting ?c ?p)))))
