;; An odd number never reaches 10. Stop, or the time limit, ends the run.
(let count ((n 1))
  (if (= n 10) n (count (modulo (+ n 2) 100))))
