// node play.js GAME JOBS, or node play.js GAME JOB TRACE
import { play } from "./engine/adapter.js";

const [name, ...files] = process.argv.slice(2);
play((await import(`./${name}/game.js`)).default, files);
