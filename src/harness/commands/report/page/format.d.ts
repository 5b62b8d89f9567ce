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
  outcome: "passed" | "quiet" | "not checked" | "failed" | "bad input" | "broke";
  description: string;
  problems: { place: string; summary: string; details: string[]; explanation: string[] }[];
  reproduce: string;
  notices: string[];
  replay: Replay | null;
}

interface Replay {
  rate: number;
  /** The author's: where our three axes point, and the millimetres in a bare length. */
  space: { axes: number[][]; unit: number };
  /** The seconds that tick 0 stands for. */
  clock: number;
  /** Whether the first playback is shown. If not, it only gives the poses. */
  reference: boolean;
  first: number;
  last: number;
  opening: { tick: number; pair: number };
  /** A MeshObject[]. */
  mesh: ChunkId;
  /** Polygons, each a list of x, y, z, x, y, z... */
  navmesh: ChunkId;
  /** Indices into the mesh's objects. */
  doors: number[];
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

type EventLine = [tick: number, headline: string, particulars: string];
type Unmet = [expectation: number, tick: number];

type MeshObject = [name: string, layer: string, triangles: ChunkId];
interface Triangles {
  vertices: number[];
  corners: number[];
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
  /** A game's own word for the state, and why it knows; each empty if it gives none. */
  words?: Track<[state: State, own: string]>;
  cause?: Track<string>;
}

/** There is a line to each body point that got as far as the test of its line. */
type SightResult = [verdict: string, measures: string, eye: Point | null, lines: SightLine[]];
type SightLine = [to: Point, passes: boolean, cover: string | null, hit: Point | null];

interface Volume {
  name: string;
  kind: "light" | "smoke" | "hiding" | "muffle";
  factor: number | null;
  min: Point;
  max: Point;
}

interface BehaviorTracks {
  actors: {
    /** Such as its stance or mode. An empty word is a gap. */
    lanes: [name: string, words: Track<string>][];
    /** Who chose the running action, and the factors of its score, which comes last. */
    choice: Track<[by: string, factors: [name: string, value: number][]] | null>;
    goal: Track<Point | null>;
  }[];
  hits: [tick: number, attacker: number | null, victim: number, label: string][];
}

interface World {
  actors: ActorTracks[];
  doors: Track<boolean>[];
  /** A Volume[]. */
  volumes: Track<ChunkId>;
  noises: [tick: number, at: Point, label: string][];
  heard: [tick: number, listener: number, at: Point][];
  alerts: [sent: number, arrives: number, sender: number, receiver: number][];
  unmet: Unmet[];
}

interface ActorTracks {
  /** The head is left out while it is not turned. */
  pose: Track<[x: number, y: number, z: number, facing: number, ...head: number[]]>;
  /** A Senses; null while it senses nothing. */
  senses: Track<ChunkId | null>;
  primary: Track<string | null>;
  /** The highest state of all its pairs, shown or not. */
  alertness: Track<State>;
}

/** Outlines are lists of forward, right, forward, right... from the eye. */
interface Senses {
  sights: { outline: number[]; lose: number[] }[];
  rings: [radius: number, kinds: string][];
}
