# Scores 100 made-up issues in parallel, stores every score, and returns the 12 most frustrated.
import heapq
import json

issues = json.loads(tools.read_file(path="issues.json"))
model = models.getAvailableOfType("classifier")[0]
criteria = [
    "A polite question, idea or word of thanks.",
    "A minor problem: slow, or an error now and then.",
    "I am angry and fed up. It is broken and this is unacceptable.",
]
questions = {"frustration": {"type": "score", "instructions": "How frustrated is the writer?", "criteria": criteria}}


def score(issue):
    reply = models.classify(model, state={"text": issue["text"]}, questions=questions)
    if reply["stopReason"] != "stop":
        raise RuntimeError(reply["errorMessage"])
    return issue | {"score": reply["answers"]["frustration"]["score"]}


scored = parallel(score, issues)
store("triage", scored)
heapq.nlargest(12, scored, key=lambda issue: issue["score"])
