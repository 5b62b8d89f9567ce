type Vector = number[];
type Actor = import("./actor.js").Actor;
type Npc = import("./npc.js").Npc;
type World = import("./world.js").World;

interface Game {
  space: string;
  reports: string[];
  supports: string[];
  archetypes: Record<string, new (world: World, actor: Actor) => Npc>;
}

/** The parts of a job that these games read. */
interface Job {
  space?: string;
  seed: number;
  actors: { name: string; archetype: string | null; team: string }[];
  vertices: Vector[];
  objects: { triangles: number[][] }[];
  doors: { t: number; object: number; present: boolean }[];
  noises: { t: number; source: number | null; loudness: number; at: Vector | null }[];
  damage: { t: number; source: number | null; victim: number }[];
  changes: { t: number; change: string; actor: number }[];
  frames: { t: number; poses: number[][] }[];
}
