// Answers the request in its argument.
import { answerOnServer } from "./server-harness.js";

void answerOnServer(JSON.parse(process.argv[2])).then((result) => console.log(JSON.stringify(result)));
