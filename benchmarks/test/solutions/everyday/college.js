export default {
  async "college-book-shelf"() {
    const [book] = await tools.library.searchBooks({ query: $1 });
    return book.shelf;
  },
  async "college-seats-left"() {
    const { courses } = await tools.registrar.listCourses();
    return courses.find((course) => course.title === $1).seats_left;
  },
  async "college-advisor-office"() {
    const [student] = await tools.directory.findStudents({ query: $1 });
    return (await tools.directory.getTeacher({ id: student.advisor_id })).office;
  },
  async "college-student-courses"() {
    const [student] = await tools.directory.findStudents({ query: $1 });
    const { enrollments } = await tools.registrar.listEnrollments({ student_id: student.id });
    const courses = await Promise.all(enrollments.map(({ course_id }) => tools.registrar.getCourse({ course_id })));
    return courses.map((course) => course.title);
  },
  async "college-top-of-class"() {
    const { enrollments } = await tools.registrar.listEnrollments({ course_id: $1 });
    const [best] = enrollments.sort((a, b) => b.score - a.score);
    return (await tools.directory.getStudent({ id: best.student_id })).name;
  },
  async "college-count-major"() {
    const students = [];
    for (let more = true; more;) {
      const page = await tools.directory.listStudents({ offset: students.length });
      students.push(...page.students);
      more = page.has_more;
    }
    return students.filter((student) => student.major === $1).length;
  },
  async "college-fines"() {
    const { loans, total_pages } = await tools.library.listLoans({ page: 1 });
    for (let page = 2; page <= total_pages; page++) loans.push(...(await tools.library.listLoans({ page })).loans);
    return loans.reduce((sum, { fine }) => sum + fine, 0);
  },
  async "college-enroll"() {
    const [student] = await tools.directory.findStudents({ query: $1 });
    const { courses } = await tools.registrar.listCourses();
    return await tools.registrar.enroll({
      student_id: student.id,
      course_id: courses.find((course) => course.title === $2).id,
    });
  },
  async "college-fix-score"() {
    const [student] = await tools.directory.findStudents({ query: $1 });
    const { enrollments } = await tools.registrar.listEnrollments({ student_id: student.id, course_id: $2 });
    return await tools.registrar.setScore({ enrollment_id: enrollments[0].id, score: $3 });
  },
  async "college-mail-teacher"() {
    const course = await tools.registrar.getCourse({ course_id: $1 });
    const { email } = await tools.directory.getTeacher({ id: course.teacher_id });
    return await tools.mail.send({ to: email, message: `The exam has moved to ${$2} Hall.` });
  },
  async "college-remind-overdue"() {
    const { loans, total_pages } = await tools.library.listLoans({ page: 1 });
    for (let page = 2; page <= total_pages; page++) loans.push(...(await tools.library.listLoans({ page })).loans);
    const late = loans.filter((loan) => loan.overdue);
    const students = await Promise.all(late.map((loan) => tools.directory.getStudent({ id: loan.student_id })));
    return await Promise.all(
      students.map(({ email }) => tools.mail.send({ to: email, message: "Your book is overdue." })),
    );
  },
  async "college-skip-unknown"() {
    const found = await Promise.allSettled($1.map((id) => tools.directory.getStudent({ id })));
    return found.filter(({ status }) => status === "fulfilled").map(({ value }) => value.name);
  },
  async "college-birthday"() {
    return "The student records do not include dates of birth.";
  },
  async "college-enroll-no-course"() {
    return "Which course do you mean?";
  },
  async "college-enroll-if-room"() {
    const { seats_left } = await tools.registrar.getCourse({ course_id: $2 });
    return seats_left > 0 ? await tools.registrar.enroll({ student_id: $1, course_id: $2 }) : "The course is full.";
  },
};
