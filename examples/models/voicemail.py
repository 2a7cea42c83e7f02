# Passes audio from one tool to a model, and on to another tool. The input is the name of a WAV file in this folder.
recording = tools.read_file(path=input)
model = models.getAvailableOfType("transcription")[0]
reply = models.transcribe(model, audio=recording)
if reply["stopReason"] != "stop":
    raise RuntimeError(reply["errorMessage"])
output = tools.bash(command="wc -c", stdin=recording)["output"]
{"said": reply["text"], "bytes": int(output)}
