// What the page is sent. `UPDATE_DOCS=1 cargo test -p arena-viewer` writes this from the Rust types.

type ActionColumns = { drive: Column,
/**
 * -1 keeps the angle.
 */
steer: Column, fire: Column, barrier: Column, };

/**
 * What the page shows over the field when a film is over.
 */
type Banner = {
/**
 * A few words.
 */
heading: string,
/**
 * Why.
 */
sentence: string,
/**
 * Whose colour it has.
 */
side: SideKey | null, };

type BotFilm = { name: string, tank: TankColumns, action: ActionColumns, output: BotOutput | null, };

type BotOutput = { fuel_limit: number, fuel: Column,
/**
 * Every printed line, with its end.
 */
printed: string,
/**
 * The frame of each of those lines.
 */
print_frames: Column, fault_texts: Array<string>, faults: Array<FaultRun>, drawings: Drawings, };

/**
 * All that the page's debugger shows of a call, for the steps around one.
 */
type CallView = { source: string,
/**
 * By path, the text of the other files that its steps are in.
 */
imported: { [key in string]: string },
/**
 * Its action or its fault.
 */
ending: string,
/**
 * The global variables just before the first of `steps`.
 */
globals: Array<[string, string]>,
/**
 * How many more there are than can be shown.
 */
globals_omitted: number,
/**
 * The number of the first of `steps`.
 */
from: number,
/**
 * The steps that were asked for, or the first of them if their variables are very many.
 */
steps: Array<Step>,
/**
 * All the variables after each of `steps`, with [`Detail::Everything`].
 */
after_steps: StepVariables,
/**
 * The number of steps in the whole call.
 */
total: number,
/**
 * Each line that ran in the whole call.
 */
lines: Array<LineCost>,
/**
 * The fuel of the whole call.
 */
fuel: number, };

/**
 * Numbers kept to `1 / scale`, as the text of their differences. Most things in a match move
 * steadily, so that text repeats itself and compresses to almost nothing.
 */
type Column = { scale: number, steps: string, };

type Drawings = {
/**
 * How many places each frame filled.
 */
counts: Column, styles: Array<Style>, places: Array<Place>,
/**
 * The first frame for which there was no room.
 */
cut_from: number | null, };

type EffectKind = "fired" | "bounced" | "spent" | "brick" | "cancelled" | "hit" | "absorbed";

/**
 * The first and the last frame of a run of calls that ended in the same fault.
 */
type FaultRun = { first: number, last: number,
/**
 * A number in `fault_texts`.
 */
text: number, };

/**
 * Gathers the frames of a match. It never sees a bot's source, so its page is safe to share.
 */
type Film = {
/**
 * As text, since JavaScript's numbers would round it.
 */
seed: string,
/**
 * The frames played. The world after the last of them has this number.
 */
frames: number, frame_limit: number,
/**
 * The name of the lesson and position that it shows, if it is an exercise.
 */
exercise: string | null, banner: Banner | null, rules: Rules,
/**
 * Map letters.
 */
grid: Array<string>, bots: [BotFilm, BotFilm],
/**
 * By ascending id.
 */
missiles: Array<MissileFilm>,
/**
 * The most frames for which any of them flew.
 */
longest_flight: number, effects: Array<TimedEffect>, hits: Array<Hit>, };

/**
 * A missile reaches a tank or its barrier.
 */
type Hit = { frame: number, side: SideKey, sentence: string, };

/**
 * What one line has cost, apart from the lines of the functions that it calls.
 */
type LineCost = {
/**
 * The path of its file from the bot's folder, unless that is the main file.
 */
file?: string,
/**
 * Which line.
 */
line: number,
/**
 * The number of its first step.
 */
first: number,
/**
 * How often it began.
 */
runs: number,
/**
 * All the fuel spent on it.
 */
fuel: number, };

type MissileColumns = { x: Column, y: Column, vx: Column, vy: Column, bounced: Column,
/**
 * 0 for one that would miss that tank.
 */
eta_a: Column, eta_b: Column,
/**
 * Its place in that tank's `incoming_missiles`, from 1; 0 if it is not among them.
 */
rank_a: Column, rank_b: Column, };

type MissileFilm = { id: number, owner: SideKey, first: number, path: MissileColumns, };

type Place = {
/**
 * The frame from which each row holds.
 */
since: Column,
/**
 * A number in `styles`.
 */
style: Column,
/**
 * Two points, a centre and a radius, or one point.
 */
at: [Column, Column, Column, Column], };

/**
 * The sizes and names that the page draws with. Lengths are in cells.
 */
type Rules = { max_hp: number, tank_radius: number, missile_radius: number, muzzle_offset: number, reload_frames: number, frames_a_second: number, drives: Array<string>, };

/**
 * The answer to `/status`, which an open page keeps asking for.
 */
type ServerStatus = {
/**
 * A checksum of the match, by which an open page also follows a restarted server. It is empty
 * until there is one.
 */
revision: string,
/**
 * Why the latest save gave no match.
 */
problem: string | null,
/**
 * What is amiss with the bots of the match. The first line of each says what it is about.
 */
warnings: Array<string>,
/**
 * New matches are to be expected.
 */
watching: boolean,
/**
 * One is being played.
 */
busy: boolean, debuggable: boolean, };

type ShapeKind = "line" | "circle" | "text";

/**
 * A stretch of a call that is spent on one line.
 */
type Step = {
/**
 * How it began.
 */
kind: StepKind,
/**
 * The path of its file from the bot's folder, unless that is the main file.
 */
file?: string,
/**
 * Its line.
 */
line: number,
/**
 * The calls in progress; 1 in `update` itself.
 */
depth: number,
/**
 * The function that began or ended; empty for [`StepKind::Line`].
 */
function: string,
/**
 * What the function that ended gave, unless it failed.
 */
returned: string | null,
/**
 * The variables of its own call, and the globals, that it assigned or that have changed since
 * they were last told. A global that a local hides is called `global NAME`, and one of
 * an imported module `MODULE.NAME`.
 */
values: Array<[string, string]>,
/**
 * The fuel that the call had used before it.
 */
fuel_before: number,
/**
 * The fuel that it used.
 */
fuel: number, };

/**
 * What a [`Step`] is.
 */
type StepKind = "call" | "line" | "return";

/**
 * All the variables after each of some steps. What stays the same is stored once.
 */
type StepVariables = { bindings: Array<[string, string]>, scopes: Array<StoredScope>,
/**
 * For each step, numbers in `scopes`: the globals, then the calls from the outermost in.
 */
stacks: Array<Array<number>>, };

type StoredScope = { function: string, file?: string,
/**
 * The line that it has reached; 0 for the globals.
 */
line: number,
/**
 * Numbers in `bindings`.
 */
values: Array<number>, omitted: number, };

/**
 * All of a shape but its numbers.
 */
type Style = { kind: ShapeKind, color: string | null, text: string, };

type TankColumns = { x: Column, y: Column, angle: Column, vx: Column, vy: Column, hp: Column, reload: Column, can_fire: Column, barrier: Column, barrier_cooldown: Column, };

/**
 * Something that happened in the step from `frame` to the next.
 */
type TimedEffect = { frame: number, kind: EffectKind, missile: number, x: number, y: number,
/**
 * The tank that fired, or that was hit.
 */
side?: SideKey,
/**
 * The brick's cell, and the durability that it has left.
 */
brick?: [number, number, number], };
