# Generates an image and shows it. The script only ever holds its handle.
model = models.getModelsOfType("image")[0]
reply = models.generateImages(model, input=[{"type": "text", "text": "A lighthouse at dawn"}])
if reply["stopReason"] != "stop":
    raise RuntimeError(reply["errorMessage"])
image(reply["output"])
