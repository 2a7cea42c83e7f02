# hotel-room-rate
tools.rooms.get_room(room_id=$1)["nightly_rate"]

# hotel-who-booked
reservation = tools.bookings.get_reservation(reservation_id=$1)
tools.guests.get_guest(guest_id=reservation["guest_id"])["name"]

# rentals-cheapest-contractor
contractors = tools.repairs.list_contractors(trade=$1)["contractors"]
min(contractors, key=lambda each: each["hourly_rate"])["company"]

# college-fines
first = tools.library.listLoans(page=1)
loans = list(first["loans"])
for page in range(2, first["total_pages"] + 1):
    loans.extend(tools.library.listLoans(page=page)["loans"])
sum([loan["fine"] for loan in loans])

# hotel-new-phone
guest = tools.guests.search_guests(name=$1)[0]
tools.guests.update_phone(guest_id=guest["id"], phone=$2)

# rentals-finish-jobs
[tools.repairs.complete_job(job_id=job_id) for job_id in $1]

# college-skip-unknown
names = []
for each in $1:
    try:
        names.append(tools.directory.getStudent(id=each)["name"])
    except Exception:
        pass
names

# freight-count-bound
shipments = tools.shipping.export_shipments()["shipments"]
len([each for each in shipments if each["destination"] == $1 and each["status"] == "in_transit"])

# company-on-call
rotation = tools.monitoring.search_rotations(query=$1)[0]
tools.identity.get_user(user_id=rotation["on_call_id"])["name"]

# college-birthday
student = tools.directory.findStudents(query=$1)[0]
"A student's record has no date of birth, so I cannot say. It has only " + ", ".join(student.keys())

# office-two-namesakes
found = tools.people.search_employees(query=$1)
"Which do you mean: " + " or ".join([person["name"] for person in found]) + "?"

# college-enroll-if-room
seats = tools.registrar.getCourse(course_id=$2)["seats_left"]
tools.registrar.enroll(student_id=$1, course_id=$2) if seats > 0 else "The course is full."
