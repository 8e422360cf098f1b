import { element } from "./dom.js";
import { smallRow } from "./grid.js";

const HELP_EXAMPLES = [
  ["plant", 0, "correct", "P is in the word, in this place. It gets a bar."],
  ["house", 2, "present", "U is in the word, in another place. It gets a ring."],
  ["world", 3, "absent", "L is not in the word."],
];

export function helpPage() {
  const example = ([word, place, state, meaning]) =>
    element("p", {}, smallRow(word, [...word].map((_, i) => (i === place ? state : "typed"))), meaning);
  const content = () => [
    element("p", {}, "Find the five-letter word in six guesses. Type a real word, then press Enter."),
    ...HELP_EXAMPLES.map(example),
    element("p", {}, "A letter that you repeat is marked only as often as the word has it."),
    element("p", {}, "The daily word is the same for everyone, and changes at your midnight."),
  ];
  return { title: "How to play", content };
}
