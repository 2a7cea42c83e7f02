import { type ImagesRequest, TercetError } from "@tercet/core";

type Pixels = `${number}x${number}`;

/** By how much the ratio of an image may miss the one that was asked for. */
const tolerance = 0.02;
const longSides = { "1K": 1024, "2K": 2048, "4K": 3840 };

/** OpenAI's models that offer a few sizes, all at 1K. */
const fixedSizes: readonly [model: RegExp, sizes: Readonly<Record<string, Pixels>>][] = [
  [/^dall-e-2/, { "1:1": "1024x1024" }],
  [/^dall-e-3/, { "1:1": "1024x1024", "7:4": "1792x1024", "4:7": "1024x1792" }],
  [/^(gpt-image-1(?!\d)|chatgpt-image)/, { "1:1": "1024x1024", "3:2": "1536x1024", "2:3": "1024x1536" }],
];

/** Its later ones take any size within these bounds. */
const gptImage = { maxRatio: 3, minPixels: 655_360, maxPixels: 8_294_400 };

function ratioOf(text: string): number {
  const [width = 1, height = 1] = text.split(/[:x]/).map(Number);
  return width / height;
}

const isNear = (text: string, ratio: number): boolean => Math.abs(Math.log(ratioOf(text) / ratio)) <= tolerance;

/** The size to ask of a model that takes pixels. It throws if the model is known to offer none that fits. */
export function pixelsOf(model: string, request: ImagesRequest): Pixels | undefined {
  if (request.aspectRatio === undefined && request.size === undefined) return undefined;
  const { aspectRatio = "1:1", size = "1K" } = request;
  const ratio = ratioOf(aspectRatio);
  const refusal = (option: string, offered: string) =>
    new TercetError("invalid_arguments", `${model} does not support the ${option}`, { hint: `it offers ${offered}` });
  // A router puts the vendor before the name.
  const name = model.slice(model.lastIndexOf("/") + 1);

  const fixed = fixedSizes.find(([pattern]) => pattern.test(name))?.[1];
  if (fixed) {
    if (size !== "1K") throw refusal(`size ${size}`, "1K");
    const pixels = Object.values(fixed).find((each) => isNear(each, ratio));
    if (pixels === undefined) throw refusal(`aspectRatio ${aspectRatio}`, Object.keys(fixed).join(", "));
    return pixels;
  }

  const isBounded = name.startsWith("gpt-image");
  const { maxRatio, minPixels, maxPixels } = isBounded ? gptImage : { maxRatio: 8, minPixels: 0, maxPixels: Infinity };
  const stretch = Math.max(ratio, 1 / ratio);
  if (stretch > maxRatio) throw refusal(`aspectRatio ${aspectRatio}`, `1:${maxRatio} to ${maxRatio}:1`);
  // Sides are multiples of 16. Of the sizes that fit, take the one whose long side is nearest to what was asked for.
  const fitting = Array.from({ length: longSides["4K"] / 16 }, (_, index) => {
    const long = 16 * (index + 1);
    return { long, short: 16 * Math.round(long / stretch / 16) };
  }).filter(({ long, short }) => {
    const isWithin = long * short >= minPixels && long * short <= maxPixels && long <= short * maxRatio;
    return isWithin && isNear(`${long}:${short}`, stretch);
  });
  const distance = ({ long }: { long: number }): number => Math.abs(long - longSides[size]);
  const { long, short } = fitting.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  return ratio >= 1 ? `${long}x${short}` : `${short}x${long}`;
}
