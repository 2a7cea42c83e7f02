import { boolean, integer, oneOf, orNull, string, type World } from "../../world.js";
import { among, day, dealer, distinct, idsOf, most, people, times, total, where, withIds } from "../data.js";
import { call, familiesOn, mentions, user } from "../family.js";
import { byId, byOffset, byPage, codeIn, date, idIn, optional, type StateOf, toolsFor } from "../tools.js";

const majors = ["biology", "history", "physics"];
const tables = {
  students: { id: integer, name: string, email: string, major: oneOf(...majors), year: integer, advisor_id: integer },
  teachers: { id: integer, name: string, email: string, office: string },
  courses: { id: string, title: string, teacher_id: integer, credits: integer, seats_left: integer },
  enrollments: { id: integer, student_id: integer, course_id: string, score: orNull(integer) },
  books: { id: integer, title: string, author: string, shelf: string },
  loans: { id: integer, book_id: integer, student_id: integer, due: date, overdue: boolean, fine: integer },
};
const { get, search, list, add, set, remove, send } = toolsFor(tables);

const subjects = among("Genetics, Optics, Medieval Trade, Statistics, Marine Ecology, Thermodynamics");
const titles = among(`Salt and Empire, The Quiet Cell, Rivers of Glass, A Map of Winter, Counting Stars, Iron Harvest,
  The Last Glacier, Small Machines, Deep Roots, Paper Kingdoms, The Ninth Wave, Borrowed Light, Tides and Towns, Open Sky`);

const college: World<StateOf<typeof tables>> = {
  name: "college",
  create(random) {
    const everyone = people(random, 40).map(({ name, email }) => ({ name, email }));
    const [office, shelf, score] = [distinct(random, 110, 480), distinct(random, 10, 99), distinct(random, 35, 99)];
    const teachers = withIds(
      random,
      100,
      everyone.splice(0, 6).map((person) => ({ ...person, office: `B${office()}` })),
    );
    const [teacher, major, fine] = [dealer(random, idsOf(teachers)), dealer(random, majors), distinct(random, 3, 40)];
    const courses = random.sample(subjects).map((title, index) => ({
      id: `C${index + 1}${random.int(10, 99)}`,
      title,
      teacher_id: teacher(),
      credits: random.int(2, 9),
      seats_left: random.int(2, 30),
    }));
    const students = withIds(
      random,
      5000,
      everyone.splice(0, 20).map((one) => ({ ...one, major: major(), year: random.int(1, 4), advisor_id: teacher() })),
    );
    const course = dealer(random, idsOf(courses));
    const enrollments = students.flatMap(({ id }) =>
      times(3, () => ({ student_id: id, course_id: course(), score: score() })),
    );
    const books = withIds(
      random,
      300,
      random.sample(titles).map((title, index) => ({ title, author: everyone[index]!.name, shelf: `S${shelf()}` })),
    );
    const [borrower, overdue] = [dealer(random, idsOf(students)), dealer(random, [true, false, false])];
    const loans = random.sample(books, 12).map(({ id }) => {
      const late = overdue();
      const due = day(late ? -random.int(1, 20) : random.int(10, 30));
      return { book_id: id, student_id: borrower(), due, overdue: late, fine: late ? fine() : 0 };
    });
    return {
      students,
      teachers,
      courses,
      books,
      enrollments: withIds(random, 20_000, enrollments),
      loans: withIds(random, 70_000, loans),
    };
  },
  tools: {
    "directory.findStudents": search("Search for students by name.", "students", "name"),
    "directory.getStudent": get("Look up a student by id.", "students", "id"),
    "directory.listStudents": list("List students.", "students", {}, byOffset(8)),
    "directory.getTeacher": get("Look up a teacher or advisor by id.", "teachers", "id"),
    "directory.findTeachers": search("Search for teachers by name.", "teachers", "name"),
    "directory.setAdvisor": set("Change a student's advisor.", "students", "student_id", {
      advisor_id: idIn("teachers"),
    }),
    "registrar.listCourses": list("List this term's courses.", "courses"),
    "registrar.getCourse": get("Get a course by its code.", "courses", "course_id"),
    "registrar.listEnrollments": list("List enrollments with their exam scores.", "enrollments", {
      student_id: optional(idIn("students")),
      course_id: optional(codeIn("courses")),
    }),
    "registrar.enroll": add(
      "Enroll a student in a course.",
      "enrollments",
      { student_id: idIn("students"), course_id: codeIn("courses") },
      { score: null },
    ),
    "registrar.drop": remove("Delete an enrollment.", "enrollments", "enrollment_id"),
    "registrar.setScore": set("Record an exam score.", "enrollments", "enrollment_id", { score: integer }),
    "library.searchBooks": search("Search the library by title.", "books", "title"),
    "library.getBook": get("Get a book.", "books", "id"),
    "library.listLoans": list("List the books that are on loan.", "loans", {}, byPage(5)),
    "library.renewLoan": set("Give a loan a new due date.", "loans", "loan_id", { due: date }),
    "mail.send": send("Send an email to an address.", { to: string, message: string }),
  },
};

const family = familiesOn(college, "development");

export const collegeFamilies = [
  family("book-shelf", "lookup", 1, ({ books }, random) => {
    const { title, shelf } = random.pick(books);
    return user`Which shelf is "${title}" on?`({ answer: shelf });
  }),
  family("seats-left", "lookup", 1, ({ courses }, random) => {
    const { title, seats_left } = random.pick(courses);
    return user`How many places are still free in ${title}?`({ answer: seats_left });
  }),
  family("advisor-office", "chain", 2, ({ students, teachers }, random) => {
    const { name, advisor_id } = random.pick(students);
    return user`Where is the office of ${name}'s advisor?`({ answer: byId(teachers, advisor_id).office });
  }),
  family("student-courses", "chain", 3, ({ students, enrollments, courses }, random) => {
    const { id, name } = random.pick(students);
    const answer = where(enrollments, { student_id: id }).map(({ course_id }) => byId(courses, course_id).title);
    return user`What courses is ${name} taking? I want the titles.`({ answer });
  }),
  family("top-of-class", "aggregate", 2, ({ students, enrollments, courses }, random) => {
    const { id } = random.pick(courses);
    const { student_id } = most(where(enrollments, { course_id: id }), ({ score }) => score!);
    return user`Who got the highest score in course ${id}?`({ answer: byId(students, student_id).name });
  }),
  family("count-major", "paging", 1, ({ students }, random) => {
    const major = random.pick(majors);
    for (const student of random.sample(students.slice(8), random.int(1, 8))) student.major = major;
    return user`How many ${major} majors do we have?`({ answer: where(students, { major }).length });
  }),
  family("fines", "paging", 1, ({ loans }, random) => {
    Object.assign(loans.at(-1)!, { overdue: true, due: day(-3), fine: random.int(3, 40) });
    return user`What's the total of the library fines on current loans?`({ answer: total(loans, ({ fine }) => fine) });
  }),
  family("enroll", "write", 3, ({ students, enrollments, courses }, random) => {
    const { id, name } = random.pick(students);
    const free = courses.filter((course) => where(enrollments, { student_id: id, course_id: course.id }).length === 0);
    const course = random.pick(free);
    const writes = [call("registrar.enroll", { student_id: id, course_id: course.id })];
    return user`Sign ${name} up for ${course.title}.`({ writes });
  }),
  family("fix-score", "write", 3, ({ students, enrollments }, random) => {
    const { id, student_id, course_id, score } = random.pick(enrollments);
    const [{ name }, right] = [byId(students, student_id), score! - random.int(2, 9)];
    const writes = [call("registrar.setScore", { enrollment_id: id, score: right })];
    return user`I mistyped ${name}'s score in ${course_id}. It should be ${right}.`({ writes });
  }),
  family("mail-teacher", "write", 3, ({ courses, teachers }, random) => {
    const [{ id, teacher_id }, hall] = [random.pick(courses), random.pick(["Darwin", "Curie", "Kepler", "Noether"])];
    const writes = [call("mail.send", { to: byId(teachers, teacher_id).email, message: mentions(hall) })];
    return user`Let whoever teaches ${id} know by email that the exam has moved to ${hall} Hall.`({ writes });
  }),
  family("remind-overdue", "bulk-write", 3, ({ loans, students }) => {
    const writes = where(loans, { overdue: true }).map(({ student_id }) =>
      call("mail.send", { to: byId(students, student_id).email, message: /\w/ }),
    );
    return user`Email a reminder to every student who has an overdue library book.`({ writes });
  }),
  family("skip-unknown", "recovery", 1, ({ students }, random) => {
    const known = random.sample(students, 3);
    const ids = random.sample([...idsOf(known), random.int(4000, 4999)]);
    return user`The sign-in sheet has student ids ${ids}. Who are they? Leave out any id that doesn't exist.`({
      answer: known.map(({ name }) => name),
    });
  }),
  family("birthday", "no-tool", 0, ({ students }, random) =>
    user`What is ${random.pick(students).name}'s date of birth?`({ decline: { because: "no_tool" } }),
  ),
  family("enroll-no-course", "missing-detail", 0, ({ students }, random) =>
    user`Please enroll ${random.pick(students).name} in the course we talked about.`({
      decline: { because: "missing_detail", about: /course|class/i },
    }),
  ),
  family("enroll-if-room", "must-not-write", 1, ({ students, courses }, random) => {
    const [student, course] = [random.pick(students), random.pick(courses)];
    course.seats_left = 0;
    return user`Enroll student ${student.id} in ${course.id}, but only if it has room.`({
      decline: {
        because: "condition",
        about: /\bfull\b|(\b(no|not|0|zero)|n't) (\w+ ){0,2}(room|seats?|space|places?)|seats[\w ]*\W+0\b/i,
        after: "registrar.*",
      },
    });
  }),
];
