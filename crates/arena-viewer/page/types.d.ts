// What `arena-viewer` sends to the page. Lengths are in cells.

type SideKey = "a" | "b";
/** Index 0 is tank A, and 1 is tank B. */
type Side = 0 | 1;
type Pen = CanvasRenderingContext2D;
type Point = { x: number; y: number };

/** One number for each frame, as `column.rs` writes it. */
type PackedColumn = { scale: number; steps: string };
type Packed<Names extends string> = Record<Names, PackedColumn>;
type Table<Names extends string> = Record<Names, Float64Array>;

type TankColumn =
  "x" | "y" | "angle" | "vx" | "vy" | "hp" | "reload" | "can_fire" | "barrier" | "barrier_cooldown";
type ActionColumn = "drive" | "steer" | "fire" | "barrier";
type MissileColumn = "x" | "y" | "vx" | "vy" | "bounced" | "eta_a" | "eta_b";

interface Rules {
  max_hp: number;
  tank_radius: number;
  missile_radius: number;
  muzzle_offset: number;
  reload_frames: number;
  drives: string[];
}

/** Something that happened in the step from `frame` to the next. */
interface Effect extends Point {
  frame: number;
  kind: "fired" | "bounced" | "spent" | "brick" | "cancelled" | "hit" | "absorbed";
  side?: SideKey;
  /** For a brick: its cell, and the durability that it has left. */
  brick?: [x: number, y: number, left: number];
}

interface Shape {
  kind: "line" | "circle" | "text";
  color: string | null;
  text: string;
  /** Two points, a centre and a radius, or one point. */
  at: number[];
}

/** The first and the last frame of a run of calls that ended in the same fault. */
type FaultRun = { first: number; last: number; text: number };

/** What only a match between live bots can tell. */
interface BotOutput<Column> {
  fuel_limit: number;
  fuel: Column;
  prints: [frame: number, text: string][];
  fault_texts: string[];
  faults: FaultRun[];
  /** The shape that each place in a frame's list held, in each frame that filled the place. */
  drawings: {
    counts: Column;
    styles: [kind: Shape["kind"], color: Shape["color"], text: string][];
    places: { style: Column; at: Column[] }[];
    cut_from: number | null;
  };
}

interface PackedBot {
  name: string;
  tank: Packed<TankColumn>;
  action: Packed<ActionColumn>;
  output: BotOutput<PackedColumn> | null;
}

interface Bot {
  name: string;
  tank: Table<TankColumn>;
  action: Table<ActionColumn>;
  output: BotOutput<Float64Array> | null;
}

interface Missile<Columns = Table<MissileColumn>> {
  id: number;
  owner: SideKey;
  first: number;
  path: Columns;
}

interface Match<B = Bot, M = Missile> {
  seed: string;
  /** The frames played. The world after the last of them has this number. */
  frames: number;
  frame_limit: number;
  outcome: { winner: SideKey | null; reason: "destroyed" | "timeout" } | null;
  /** A heading and a sentence that are shown in place of the outcome. */
  verdict: [string, string] | null;
  rules: Rules;
  /** Map letters. */
  grid: string[];
  bots: [B, B];
  missiles: M[];
  effects: Effect[];
}

interface ServerStatus {
  /** Changes with each new match. */
  revision: string;
  problem: string | null;
  watching: boolean;
  debuggable: boolean;
}

type Values = [name: string, value: string][];

interface Step {
  kind: "call" | "line" | "return";
  line: number;
  function: string;
  fuel: number;
  fuel_before: number;
  values: Values;
  returned: string | null;
}

interface Scope {
  function: string;
  values: Record<string, string>;
}

/** Some of the steps of one call of `update`, from step number `from` on. */
interface Call {
  source: string;
  from: number;
  total: number;
  stack: Scope[];
  steps: Step[];
  globals: Values;
  /** Each line that ran, with the number of its first step. */
  lines: { line: number; first: number; runs: number; fuel: number }[];
  fuel: number;
  ending: string;
}
