// What the program writes into the page. Lengths are millimetres, and angles are millidegrees.

/** A value and the tick from which it holds, in order. A game's may lie between whole ticks. */
type Track<Value> = [number, Value][];
type Point = [x: number, y: number, z: number];
/** An index into Report.chunks, which holds once what many runs or ticks share. */
type ChunkId = number;
type State = "unknown" | "forgotten" | "suspicious" | "lost" | "detected";

interface Report {
  runs: Run[];
  chunks: unknown[];
  notices: string[];
}

interface Run {
  file: string;
  case: string;
  title: string;
  outcome: "passed" | "quiet" | "not checked" | "failed" | "bad input" | "broke" | "level";
  description: string;
  problems: {
    place: string;
    summary: string;
    cause: string;
    details: string[];
    explanation: string[];
  }[];
  reproduce: string;
  notices: string[];
  replay: Replay | null;
}

interface Replay {
  rate: number;
  /** The author's: where our three axes point, and the millimetres in a bare length. */
  space: { axes: number[][]; unit: number; unitName: string };
  /** The seconds that tick 0 stands for. */
  clock: number;
  /** Whether the first playback is shown. If not, it only gives the poses. */
  reference: boolean;
  first: number;
  last: number;
  opening: { tick: number; pair: number };
  /** A MeshObject[]. */
  mesh: ChunkId;
  /** A NavmeshParts. */
  navmesh: ChunkId;
  /** From the bottom; the same as `map` has. */
  storeys: Storey[];
  /** Those of the mesh's objects that come, go or move. */
  doors: [object: number, npcsOpen: boolean][];
  actors: { name: string; kind: "observer" | "character" | "object" | "sound" }[];
  pairs: [observer: number, target: number][];
  expectations: Expectation[];
  /** Of the reference run. */
  events: EventLine[];
  /** What hides all of the opening pair's target. Empty unless a game fails. */
  cover: Track<[object: string, hit: Point] | null>;
  /** The first is the reference run. */
  playbacks: Playback[];
}

type EventLine = [
  tick: number,
  headline: string,
  particulars: string,
  observer: number | null,
  target: number | null,
];
type Unmet = [expectation: number, tick: number];

type MeshObject = [name: string, layer: string, triangles: ChunkId];
interface Triangles {
  vertices: number[];
  corners: number[];
}

/** Corners are x, y, z, x, y, z... Each starts an edge, which may have a polygon beyond it. */
type NavPolygon = [corners: number[], neighbours: (number | null)[]];

interface NavmeshParts {
  polygons: NavPolygon[];
  links: { name: string; from: Point; to: Point; oneWay: boolean; polygons: number[] }[];
}

/** The object is turned to the right about the hinge, and then moved. */
type ObjectPose = [hinge: Point, turn: number, offset: Point];

interface Storey {
  /** Feet belong to it from this height up to the next storey's. */
  from: number | null;
  /** Of its floors; most lie at `floor`. */
  lowest: number;
  highest: number;
  floor: number;
}

interface Expectation {
  /** Null if the replay leaves out its actors or its ticks. */
  observer: number | null;
  target: number | null;
  first: number;
  last: number;
  text: string;
}

/** One version of a run: the reference, a frame rate, a golden or a game. */
interface Playback {
  name: string;
  kind: "actual" | "golden" | "rate" | "game";
  fails: boolean;
  tellsBehavior: boolean;
  /** From the reference; the tick is null where one only counts the rest. */
  differences: { tick: number | null; actor: number | null; pair: number | null; text: string }[];
  /** Null unless a game wrote it. */
  game: { events: EventLine[]; unmet: Unmet[] } | null;
  /** Null if it is the reference's. */
  pairs: PairTracks[] | null;
  behavior: BehaviorTracks | null;
  /** Null too for a golden or a game, whose trace holds no poses. */
  world: World | null;
}

interface PairTracks {
  state: Track<State>;
  seen: Track<boolean>;
  /** In thousandths of a point. */
  meter: Track<number>;
  known: Track<[at: Point, sense: string] | null>;
  sights: [sight: string, samples: Track<SightResult | null>][];
  quotas: [sight: string, quotas: Track<Quota>][];
  /** A game's own word for the state, and why it knows; each empty if it gives none. */
  words?: Track<[state: State, own: string]>;
  cause?: Track<string>;
}

/** There is a line to each body point that got as far as the test of its line. */
type SightResult = [
  verdict: string,
  decider: Decider | null,
  eye: Point | null,
  lines: SightLine[],
];
/** The first body point that passes, or if none is seen that fails, and the limit that it misses. */
type Decider = [index: number, at: Point, measures: string, miss: string, missesBy: number];
/** The body points that are tested. A blind sight finds the target too still or faint anywhere. */
type Quota = [
  first: number,
  end: number,
  needed: number,
  isWidened: boolean,
  isBlind: boolean,
  blockingActors: number[],
  /** It samples on the ticks that leave this remainder. */
  interval: number,
  phase: number,
];
type SightLine = [to: Point, passes: boolean, cover: string | null, hit: Point | null];

interface Volume {
  name: string;
  kind: "light" | "smoke" | "hiding" | "muffle";
  layer: string;
  factor: number | null;
  reveal: number;
  /** Of thin smoke, for each metre. */
  density: number | null;
  seeOut: boolean;
  min: Point;
  max: Point;
}

interface BehaviorTracks {
  actors: {
    /** Such as its stance or mode. An empty word is a gap. */
    lanes: [name: string, words: Track<string>][];
    /** Who chose the running action, and the factors of its score, which comes last. */
    choice: Track<[by: string, factors: [name: string, value: number][]] | null>;
    travel: Track<[status: string, at: Point, goal: Point]>;
    /** Only a golden of full detail has these. */
    pose: ActorTracks["pose"];
  }[];
  hits: [tick: number, attacker: number | null, victim: number, label: string][];
}

interface World {
  actors: ActorTracks[];
  doors: Track<boolean>[];
  /** For each door; empty for one that does not move. */
  moves: Track<ObjectPose>[];
  /** A Volume[]. */
  volumes: Track<ChunkId>;
  noises: [tick: number, at: Point, label: string][];
  heard: [tick: number, listener: number, at: Point][];
  alerts: [sent: number, arrives: number, sender: number, receiver: number][];
  unmet: Unmet[];
}

interface ActorTracks {
  /** The head's turn and the pitch are left out while they are 0. */
  pose: Track<[x: number, y: number, z: number, facing: number, ...headAndPitch: number[]]>;
  /** The eye from the feet, the heights of the body points, and the radius. */
  body: Track<[eye: Point, heights: number[], radius: number]>;
  /** Whether behaviour moves it, and not a script. */
  driven: boolean;
  /** Where the level has stopped it, and how, in words. */
  stuck: Track<[obstacle: Point, text: string] | null>;
  /** A Senses; null while it senses nothing. */
  senses: Track<ChunkId | null>;
  primary: Track<string | null>;
  /** The highest state of all its pairs, shown or not. */
  alertness: Track<State>;
}

type Curve = [place: number, factor: number][];

interface Sight {
  name: string;
  cone: { range: number; fov: number };
  lose: { range: number; fov: number };
  /** The whole vertical angle; null for a round cone. */
  vertical: number | null;
  near: number;
  /** How far behind the eye the angles start, and with `fromApex` the ranges. */
  apex: number;
  fromApex: boolean;
  fovByDistance: Curve;
  gainByDistance: Curve;
  gainByAngle: Curve;
  los: "collision" | "navmesh" | "none";
  ignores: string[];
}

interface Senses {
  sights: Sight[];
  rings: [radius: number, kinds: string][];
}
