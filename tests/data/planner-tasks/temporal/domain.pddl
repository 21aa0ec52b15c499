; A van may only drive into a town while its gate is open.
(define (domain Van)
  (:types town van)
  (:predicates (at ?v - van ?t - town) (road ?a ?b - town) (open ?t - town))
  (:functions (distance ?a ?b - town))
  (:durative-action drive :parameters (?v - van ?a ?b - town)
    :duration (= ?duration (* 2 (distance ?a ?b)))
    :condition (and (at start (and (at ?v ?a) (road ?a ?b))) (over all (open ?b)))
    :effect (and (at start (not (at ?v ?a))) (at end (at ?v ?b)))))
