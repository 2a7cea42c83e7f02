;; The conformance scenarios in Scheme. Each script runs by itself, and its lines count from 1.

;; --- result
(* 6 7)

;; --- no-result
(for-each values '(1 2))

;; --- input
(+ (get input "n") 1)

;; --- output
(text "first")
(text (table "a" (list 1 null)))
(display "last")

;; --- pristine
(hash-table-set! input "seen" (+ (get input "seen" 0) 1))
(get input "seen")

;; --- sleep
(sleep 5)
"awake"

;; --- clock
(define before (current-milliseconds))
(sleep 50)
(list before (current-milliseconds))

;; --- call
(get (tools.crm.get_user :id 7) "name")

;; --- call-with-map
(define args (table "id" 7))
(get (tools.crm.get_user args) "name")

;; --- call-without-arguments
(tools.echo)

;; --- call-odd-names
(tools.my_server.list_rows :from 1 :x-id 2)

;; --- call-kept-path
(define find-user tools.crm.get_user)
(get (find-user :id 7) "name")

;; --- call-chain
(define user (tools.crm.get_user :id 1))
(tools.crm.get_user :id (get user "manager"))

;; --- call-in-loop
(fold (lambda (to sum) (+ sum (tools.mail.send :to to))) 0 '(1 2 3))

;; --- fan-out
(parallel-map (lambda (n) (tools.meet :n n :of 3)) '(1 2 3))

;; --- fan-out-chains
(define (chain n) (tools.meet :n (* 10 (tools.meet :n n :of 3)) :of 3))
(parallel-map chain '(1 2 3))

;; --- fan-out-nested
(define (row tens) (parallel-map (lambda (n) (tools.meet :n (+ tens n) :of 4)) '(1 2)))
(parallel-map row '(10 20))

;; --- fan-out-queued
(apply + (parallel-map (lambda (n) (get (tools.echo :n n) "n")) (iota 1000)))

;; --- fan-out-empty
(parallel-map (lambda (n) (tools.echo :n n)) '())

;; --- fan-out-writes-once
(define (twice to) (tools.mail.send :to to) (tools.mail.send :to (+ to 2)))
(parallel-map twice '(1 2))

;; --- fan-out-error
(define (find-user id)
  (tools.crm.get_user :id id))
(parallel-map find-user '(1 404 2))

;; --- fan-out-recovery
(define (name id) (guard (error (#t "missing")) (get (tools.crm.get_user :id id) "name")))
(parallel-map name '(1 404 2))

;; --- error-caught
(guard (error (#t (list (get error "code") (get error "message") (get error "status"))))
  (tools.crm.get_user :id 404))

;; --- error-uncaught
(tools.mail.send :to 1)
(tools.crm.get_user :id 404)
(tools.mail.send :to 2)

;; --- error-denied
(guard (error (#t (list (get error "code") (get error "reason"))))
  (tools.mail.send :to 1))

;; --- error-raised
(error "out of stock")

;; --- error-line
(define (head items)
  (car items))
(head '())

;; --- error-syntax
(tools.mail.send :to 1)
(define n 1))

;; --- check-unknown-tool
(tools.mail.send :to 1)
(tools.crm.promote :id 1)

;; --- check-all-at-once
(tools.mail.send :to 1)
(tools.crm.get_user)
(tools.crm.get_user :id "seven")
(tools.crm.get_user :id 1 :feilds 2)

;; --- check-computed
(define args (tools.echo :id 1 :feilds 2))
(tools.crm.get_user args)

;; --- check-own-names
(define (get_user a b) (+ a b))
(define search 1)
(get_user 7 search)

;; --- teach-real-keys
(define user (tools.crm.get_user :id 1))
(get (get user "boss") "name")

;; --- values-in
(list
 (equal? (tools.sample :name "scalars") (list null #t #f 0 -1 4294967296 1.5 "text"))
 (equal? (tools.sample :name "integers") '(9007199254740993 -9223372036854775807))
 (equal? (tools.sample :name "strings") '("" "p\x0;q" "é 漢 😀" "line\nbreak"))
 (equal? (tools.sample :name "containers") (table "list" '() "map" (table) "nested" (list (table "a" '(1))))))

;; --- values-out
(list
 (list null #t #f 0 -1 4294967296 1.5 "text")
 '(9007199254740993 -9223372036854775807)
 '("" "p\x0;q" "é 漢 😀" "line\nbreak")
 (table "list" '() "map" (table) "nested" (list (table "a" '(1)))))

;; --- values-bytes-in
(define bytes (tools.sample :name "bytes"))
(list (bytevector-length bytes) (bytevector-u8-ref bytes 1))

;; --- values-bytes-through
(tools.echo :bytes (tools.sample :name "bytes"))

;; --- values-key-order
(tools.echo :z 1 :a 2)

;; --- values-whole-float
(tools.crm.get_user :id (* 3.5 2))

;; --- values-copied
(define v (table "n" 1))
(tools.echo :v v)
(hash-table-set! v "n" 2)
(tools.echo :v v)

;; --- values-cycle
(define v (table))
(hash-table-set! v "self" v)
(tools.echo :v v)

;; --- blob-passed
(define blob (tools.camera))
(list (get blob "size") (get blob "mediaType") (tools.weigh :blob blob))

;; --- blob-shown
(image (tools.camera))

;; --- blob-unshown
(tools.camera)
1

;; --- blob-created
(blobs.text (blobs.slice (blobs.create "hello") 1 4))

;; --- store-read
(or (load "k") "none")

;; --- store-write
(store "k" (table "a" '(1)))
(load "k")

;; --- store-before-failure
(store "k" 5)
(error "late")

;; --- store-delete
(store "k" 5)
(sleep 1)
(store "k" null)

;; --- search
(get (car (codemode.search "find a customer")) "path")

;; --- snippet
(codemode.saveSnippet "double" "(* input 2)" "Doubles a number.")
(codemode.run "double" 7)

;; --- model
(define model (car (models.getModelsOfType "chat")))
(get (models.generate model :prompt "hello") "text")

;; --- pause
(parallel-map (lambda (to) (tools.mail.send :to to)) '(1 2))

;; --- limit-time
(let loop () (loop))

;; --- limit-time-uncaught
(guard (error (#t "escaped")) (let loop () (loop)))

;; --- limit-stack
(define (deeper n) (+ (deeper (+ n 1)) 1))
(deeper 0)

;; --- limit-memory
(let loop ((all '())) (loop (cons (make-vector 10000 0) all)))

;; --- limit-output
(let loop () (text "again") (loop))

;; --- limit-stack-uncaught
(define (deeper n) (+ (deeper (+ n 1)) 1))
(guard (error (#t "escaped")) (deeper 0))

;; --- limit-memory-uncaught
(guard (error (#t "escaped")) (let loop ((all '())) (loop (cons (make-vector 10000 0) all))))
