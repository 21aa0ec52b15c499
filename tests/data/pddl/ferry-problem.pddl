(define (problem tide)
  (:domain ferry)
  (:objects town isle - port van bus - car)
  (:init
    (moored town) (open town) (pump town) (waiting van town) (waiting bus isle)
    (= (fuel) 4) (= (tank) 12) (= (miles town isle) 6) (= (miles isle town) 6)
    (at 8 (open isle)) (at 20 (not (open isle))))
  (:goal (and (waiting van isle) (waiting bus town)))
  (:metric minimize (total-time)))
