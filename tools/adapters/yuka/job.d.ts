// The parts of a job that the adapter reads. docs/games.md defines them all.
type Triple = [number, number, number];

export type Pose = [actor: number, x: number, y: number, z: number, facing: number, pitch: number];

interface Archetype {
  sight: Record<string, { range: number; fov: number; los: string; ignores: string[] }>;
  memory: { lost: number | "never" };
}

export interface Job {
  poses: "tick" | "frame";
  uses: string[];
  policy: { archetypes: Record<string, Archetype> };
  actors: { name: string; archetype: string | null; body: { eye: number; points: Triple[] }; targets: number[] }[];
  vertices: Triple[];
  objects: { layer: string; triangles: Triple[] }[];
  doors: { tick: number; object: number; present: boolean }[];
  ticks: { t: number; poses: Pose[] }[];
  frames: { t: number; tick: number; poses: Pose[] }[];
}
