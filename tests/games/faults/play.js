// node play.js FAULT JOBS, or node play.js FAULT JOB TRACE
import { play } from "../engine/adapter.js";
import { FAULTS } from "./index.js";

const [name, ...files] = process.argv.slice(2);
const planted = FAULTS.find((fault) => fault.name === name);
if (!planted) throw new Error(`there is no fault named "${name}"`);
play(planted.game, files);
