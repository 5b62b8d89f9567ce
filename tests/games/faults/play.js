// node play.js FAULT JOBS, or node play.js FAULT JOB TRACE
import { play } from "../engine/adapter.js";
import { DESIGNS, FAULTS } from "./index.js";

const [name, ...files] = process.argv.slice(2);
const planted = [...FAULTS, ...DESIGNS].find((one) => one.name === name);
if (!planted) throw new Error(`there is no fault named "${name}"`);
play(planted.game, files);
