import { answerOnServer } from "../../../server-harness.js";

export async function POST(request) {
  return Response.json(await answerOnServer(await request.json()));
}
