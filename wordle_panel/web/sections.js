import { advice } from "./advice.js";
import { comparison } from "./comparison.js";
import { extras } from "./extras.js";
import { notices, peek, strip } from "./notices.js";

// The parts of a panel besides the game itself, from top to bottom. Each is a function that
// takes the BoardView, adds its elements, and returns a function that draws a state.
export const SECTIONS = [advice, comparison, notices, strip, peek, extras];
