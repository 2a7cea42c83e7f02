// What each feature adds to the worth of a plan: for a task with no change, and for one with some.
// `node benchmarks/planning/fit.js` writes the numbers. List a new feature here with zeros, and run that.
export const weights = {
  // How a read is reached: it gets one record, or lists some, by an id from a `Source`.
  "get.given": [1.6, 0.3],
  "get.own": [-1.4, -1.6],
  "get.reference": [0.1, 0.1],
  "get.role": [-0.4, -2.1],
  "get.spokenRole": [2.3, 2.3],
  "list.given": [0.9, 0],
  "list.own": [-0.2, -0.2],
  "list.reference": [-1.6, -2],
  "list.role": [-2.8, -2.5],
  "list.spokenRole": [-0.6, -0.5],

  // It lists all records, among which the script finds one by an id from a `Source`.
  "join.given": [-2.9, -2.8],
  "join.own": [-2.4, -1.7],
  "join.reference": [-1.9, -1.6],
  "join.role": [-2.6, -1.8],
  "join.spokenRole": [-0.7, -0.4],

  // The other ways to reach a read.
  spareId: [-0.5, -1.7], // it needs an id, and the task has a number of no known kind
  unknownId: [-4.3, -3.6], // it needs an id that nothing gives
  byKey: [2.7, 2.8], // it looks up by a code or an address, which the task has
  unknownKey: [-1.7, -1.4], // the same, but the task has none
  searchForName: [0.3, 0.4],
  searchForWords: [-1.1, -1.6],
  listForName: [-0.7, -0.3],
  narrowed: [-3, -1.8], // its rows refer to an id that is known
  first: [-0.6, -0.2], // nothing leads to it
  firstBesideId: [-1.8, -1.5], // the same, though the task gives an id
  unlinked: [-1.1, -1], // the same, after other reads

  // Where an id that a change requires comes from.
  "supply.given": [0, 0],
  "supply.own": [1.1, 1.8],
  "supply.reference": [-0.2, -0.3],
  "supply.role": [-0.9, -1.5],
  "supply.spokenRole": [0, 0.1],
  "supply.spareId": [-0.4, -0.7],
  "supply.missing": [-0.4, -0.6],
  "supply.optional": [0, 0.1], // a name gives an id that the change may take
  "supply.address": [2, 3.3], // a read gives what the change sends to

  // How a `Name` fits the read that finds it. "As person" is a read of people, and "as thing" any other.
  "name.beside": [2.4, 2.1], // the task calls it what the read is about
  "name.person": [2.3, 1.3],
  "name.thing": [0.5, -0.6],
  "name.quotation": [0.1, -0.2],
  "name.words": [1.2, 0.6],
  "name.word": [1.2, 0.5],
  "name.wordsAsPerson": [0.2, 1.1],
  "name.wordAsPerson": [-1, -0.3],
  "name.personAsThing": [0.8, 0.7],
  "name.thingAsPerson": [-1, -0.6],
  "name.argument": [0.8, 1.5], // the read takes it as it is, as it would a city
  "name.owned": [-1, -1.2], // the read is about what the named one has
  "name.sharesFinder": [-0.3, 0.1], // the read finds another name too
  "name.foundLate": [0.2, 0.1], // the plan begins with some other read

  // A name that no read finds.
  "name.passedOn": [-1.4, 0.9], // some tool takes a text
  "unfound.person": [-1.2, -1.1],
  "unfound.thing": [-2.4, -2.7],
  "unfound.quotation": [-0.3, -0.2],
  "unfound.words": [-1.5, -1.3],
  "unfound.word": [0.2, -0.3],

  // The best way in which a read accounts for a term of the task.
  "term.manyListed": [2.2, 1.6],
  "term.subject": [2.6, 1.6],
  "term.field": [1.6, 1],
  "term.description": [0.9, 1.5],
  "term.argument": [-0.1, -0.5],
  "term.reference": [0.2, 1.8],
  "term.known": [1.7, 0.4], // a change or a given id already accounts for it
  "term.asked": [0.2, 0.1], // it is what the task asks for

  // A read that accounts for no term.
  linksName: [0.1, 0.7], // it finds a name, and gives its id to a later tool
  onlyLinks: [-1.6, -2.3], // it gives an id to a later tool
  listOnlyLinks: [-2.3, -2.9], // the same, of a list
  onlyFinds: [-2, -3.8], // it finds a name, to no end
  idle: [-2.7, -2.9],

  // Other traits of a read.
  searchScore: [0.6, -0.8],
  opaque: [1.3, -0.1], // its result has no schema
  unfiltered: [-0.2, -0.6], // it could take an id, and gets none
  sideBranch: [-2.7, -1.6], // no later tool takes anything from it
  lastUnused: [0.6, -2.2], // the same, of the last read
  newNamespace: [-0.3, -0.2],
  sameSubject: [-1.8, -0.6], // an earlier read is about the same
  listsGiven: [-1.6, -1.6], // it lists all, where a getter would do
  listsBesideSearch: [-1.5, -2], // it lists all, where a search would do
  readsForCondition: [1.9, 3.2], // it gets the given record, in a task with a condition
  readsPresentValue: [1.9, 3], // the same, in a task with a relative amount

  // The plan as a whole.
  empty: [-3.1, -2.1],
  givenIdUnused: [-3.3, -4.4],
  listsForMany: [1.9, 0.1], // the task is of many things, and a read lists some
  noListForMany: [-1.7, -0.8],
  readsDates: [3.1, 0.6], // the task has a date, and so does a read
  "who.person": [3.8, 2.3], // the task asks who, and the last read gives a person's name
  "who.thing": [0.9, 0.5],
  "who.nobody": [-2.6, -1.5], // no read gives any name
  answerField: [2.3, -0.4], // the last read has a field of the sort that is asked for
  endsInIds: [-0.2, -0.1], // it has no name, and no field that the task speaks of
  endsInMedia: [-2.5, -2.2], // it gives an image or a recording
} as const;

export type Feature = keyof typeof weights;
