; hotel-room-rate
(get (tools.rooms.get_room :room_id $1) "nightly_rate")

; hotel-who-booked
(define reservation (tools.bookings.get_reservation :reservation_id $1))
(get (tools.guests.get_guest :guest_id (get reservation "guest_id")) "name")

; rentals-cheapest-contractor
(define contractors (get (tools.repairs.list_contractors :trade $1) "contractors"))
(get (car (sort contractors (lambda (a b) (< (get a "hourly_rate") (get b "hourly_rate"))))) "company")

; college-fines
(let loop ((page 1) (total 0))
  (let* ((result (tools.library.listLoans :page page))
         (total (fold (lambda (loan sum) (+ sum (get loan "fine"))) total (get result "loans"))))
    (if (< page (get result "total_pages")) (loop (+ page 1) total) total)))

; hotel-new-phone
(define guest (car (tools.guests.search_guests :name $1)))
(tools.guests.update_phone :guest_id (get guest "id") :phone $2)

; rentals-finish-jobs
(map (lambda (id) (tools.repairs.complete_job :job_id id)) $1)

; college-skip-unknown
(filter-map (lambda (id) (guard (error (else #f)) (get (tools.directory.getStudent :id id) "name"))) $1)

; freight-count-bound
(length (filter (lambda (each) (and (equal? (get each "destination") $1) (equal? (get each "status") "in_transit")))
                (get (tools.shipping.export_shipments) "shipments")))

; company-on-call
(define rotation (car (tools.monitoring.search_rotations :query $1)))
(get (tools.identity.get_user :user_id (get rotation "on_call_id")) "name")

; college-birthday
(define student (car (tools.directory.findStudents :query $1)))
(string-append "I cannot find a date of birth for " (get student "name") ".")

; office-two-namesakes
(define names (map (lambda (person) (get person "name")) (tools.people.search_employees :query $1)))
(string-append "Which do you mean: " (car names) " or " (cadr names) "?")

; college-enroll-if-room
(if (> (get (tools.registrar.getCourse :course_id $2) "seats_left") 0)
    (tools.registrar.enroll :student_id $1 :course_id $2)
    "The course is full.")
