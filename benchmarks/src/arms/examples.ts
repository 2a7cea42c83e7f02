// The `json` arm's worked examples. Each has tools of its own, so that the lesson is to read the list, and not to copy a name.
import type { PromptParts } from "@tercet/core";
import type { Message } from "../model/chat.js";

type Call = [name: string, args: object, result: unknown];
type Example = { task: string; turns: Call[][]; answer: string };

const pens = [
  { id: 30, label: "Lion Rock", keeper_id: 4 },
  { id: 31, label: "Otter Bay", keeper_id: 9 },
];
const keeper: Call = ["zoo_get_keeper", { id: 9 }, { id: 9, name: "Tomsel", phone: "555-0109" }];
const findKeeper: Call = [
  "zoo_find_keepers",
  { name: "Ilse Tomsel" },
  [{ id: 7, name: "Ilse Tomsel", phone: "555-0107" }],
];
const lamps = [
  { id: 3, room: "attic" },
  { id: 5, room: "hall" },
  { id: 8, room: "attic" },
];
const ok = { ok: true };
const [bright, faint] = [
  { name: "Vega", magnitude: 0 },
  { name: "Alcor", magnitude: 4 },
];

const sized = [
  { area: "south", size: 90, keeper_id: 4 },
  { area: "north", size: 60, keeper_id: 9 },
  { area: "north", size: 40, keeper_id: 2 },
];
const sky = (city: string, result: object): Call => ["weather_get_forecast", { city }, result];
const noCity = { error: "there is no city Atlantis" };

/** The examples that `promptParts` gives a script arm, done in calls. Each is the first whose key stands in its text. */
const inCalls: Record<string, Omit<Example, "task">> = {
  "Launch ship": {
    turns: [[["port_get_ship", { id: 52 }, { id: 52, state: "damaged" }]]],
    answer: "I did not launch it, because it is damaged.",
  },
  "pen called": {
    turns: [
      [findKeeper],
      [["zoo_list_pens", { keeper_id: 7 }, { pens: [{ id: 33, label: "Owl Barn", keeper_id: 7 }] }]],
    ],
    answer: "Owl Barn",
  },
  set_keeper: {
    turns: [[findKeeper, ["zoo_list_pens", {}, { pens }]], [["zoo_set_keeper", { pen_id: 31, keeper_id: 7 }, ok]]],
    answer: "Done.",
  },
  "largest pen": { turns: [[["zoo_list_pens", {}, { pens: sized }]], [keeper]], answer: "Tomsel" },
  "Skip a city": {
    turns: [[sky("Lima", { sky: "clear" }), sky("Atlantis", noCity), sky("Oslo", { sky: "grey" })]],
    answer: "clear, grey",
  },
  get_ship: {
    turns: [
      [["port_get_ship", { id: 48 }, { id: 48, flag: "Peru", cargo_id: 617 }]],
      [["port_get_cargo", { id: 617 }, { id: 617, goods: "salt", tons: 230 }]],
    ],
    answer: "230",
  },
  list_pens: { turns: [[["zoo_list_pens", {}, { pens }]], [keeper]], answer: "Tomsel" },
  list_lamps: {
    turns: [[["house_list_lamps", {}, lamps]], [3, 8].map((id): Call => ["house_switch_off", { id }, ok])],
    answer: "Done.",
  },
  send_text: {
    turns: [
      [["zoo_get_pen", { id: 31 }, pens[1]]],
      [keeper],
      [["pager_send_text", { phone: "555-0109", words: "The gate is open" }, ok]],
    ],
    answer: "Done.",
  },
  next_cursor: {
    turns: [
      [["sky_list_stars", {}, { stars: [bright], next_cursor: "k2" }]],
      [["sky_list_stars", { cursor: "k2" }, { stars: [faint], next_cursor: null }]],
    ],
    answer: "1",
  },
  list_stars: {
    turns: [
      [["sky_list_stars", { page: 1 }, { stars: [bright, faint] }]],
      [["sky_list_stars", { page: 2 }, { stars: [] }]],
    ],
    answer: "1",
  },
  get_forecast: { turns: [[sky("Atlantis", noCity)], [sky("Lima", { sky: "clear" })]], answer: "clear" },
};

export const mostExamples = 3;

function messagesOf({ task, turns, answer }: Example, number: number): Message[] {
  const names = new Set(turns.flat().map(([name]) => name));
  const rounds = turns.flatMap((turn, round): Message[] => {
    const calls = turn.map(([name, args], at) => ({
      id: `shown${number}${round}${at}0`,
      name,
      arguments: JSON.stringify(args),
    }));
    const results = calls.map(({ id, name }, at): Message => ({
      role: "tool",
      callId: id,
      name,
      content: JSON.stringify(turn[at]![2]),
    }));
    return [{ role: "assistant", content: "", calls }, ...results];
  });
  return [
    { role: "user", content: `The tools: ${[...names].join(", ")}\n\n${task}` },
    ...rounds,
    { role: "assistant", content: `Answer: ${answer}` },
  ];
}

export function examplesFor({ examples }: PromptParts): Message[] {
  return examples.flatMap(({ task, tools }, number) => {
    const key = Object.keys(inCalls).find((each) => `${task}\n${tools}`.includes(each))!;
    return messagesOf({ task, ...inCalls[key]! }, number);
  });
}
