import type { Runtime } from "@tercet/core/runtime";

export const examples: Runtime["examples"] = {
  byId: `(define ship (tools.port.get_ship :id 48))
(define cargo (tools.port.get_cargo :id (get ship "cargo_id")))
(get cargo "tons")`,
  byName: `(define pens (get (tools.zoo.list_pens) "pens"))
(define pen (find (lambda (pen) (equal? (get pen "label") "Otter Bay")) pens))
(define keeper (tools.zoo.get_keeper :id (get pen "keeper_id")))
(get keeper "name")`,
  bySearch: `(define keeper (first (tools.zoo.find_keepers :name "Ilse Tomsel")))
(define pens (get (tools.zoo.list_pens :keeper_id (get keeper "id")) "pens"))
(get (first pens) "label")`,
  change: `(define lamps (tools.house.list_lamps))
(define (in-attic? lamp) (equal? (get lamp "room") "attic"))
(for-each (lambda (lamp) (tools.house.switch_off :id (get lamp "id")))
          (filter in-attic? lamps))
"Done."`,
  changeById: `(define pen (tools.zoo.get_pen :id 31))
(define keeper (tools.zoo.get_keeper :id (get pen "keeper_id")))
(tools.pager.send_text :phone (get keeper "phone") :words "The gate is open")
"Done."`,
  changeByName: `(define keeper (first (tools.zoo.find_keepers :name "Ilse Tomsel")))
(define pens (get (tools.zoo.list_pens) "pens"))
(define pen (find (lambda (pen) (equal? (get pen "label") "Otter Bay")) pens))
(tools.zoo.set_keeper :pen_id (get pen "id") :keeper_id (get keeper "id"))
"Done."`,
  condition: `(define ship (tools.port.get_ship :id 52))
(if (equal? (get ship "state") "damaged")
    "I did not launch it, because it is damaged."
    (begin (tools.port.launch :id 52) "Done."))`,
  best: `(define pens (get (tools.zoo.list_pens) "pens"))
(define north (filter (lambda (pen) (equal? (get pen "area") "north")) pens))
(define largest (car (sort north (lambda (a b) (> (get a "size") (get b "size"))))))
(get (tools.zoo.get_keeper :id (get largest "keeper_id")) "name")`,
  cursor: `(define (stars-from page)
  (define cursor (get page "next_cursor"))
  (append (get page "stars")
          (if (string? cursor) (stars-from (tools.sky.list_stars :cursor cursor)) '())))
(define stars (stars-from (tools.sky.list_stars)))
(length (filter (lambda (star) (< (get star "magnitude") 3)) stars))`,
  pages: `(define (stars-from page)
  (define stars (get (tools.sky.list_stars :page page) "stars"))
  (if (null? stars) '() (append stars (stars-from (+ page 1)))))
(length (filter (lambda (star) (< (get star "magnitude") 3)) (stars-from 1)))`,
  failure: `(define forecast
  (guard (error (else (tools.weather.get_forecast :city "Lima")))
    (tools.weather.get_forecast :city "Atlantis")))
(get forecast "sky")`,
  skip: `(define (sky-in city)
  (guard (error (else #f))
    (get (tools.weather.get_forecast :city city) "sky")))
(filter string? (map sky-in (list "Lima" "Atlantis" "Oslo")))`,
};
