// The page's own forms of what `types.d.ts` describes.

type SideKey = "a" | "b";
/** Index 0 is tank A, and 1 is tank B. */
type Side = 0 | 1;
type Pen = CanvasRenderingContext2D;
type Point = { x: number; y: number };

/** With each column as its numbers. */
type Unpacked<T> = T extends Column
  ? Float64Array
  : T extends object
    ? { [Key in keyof T]: Unpacked<T[Key]> }
    : T;

type Match = Unpacked<Film>;
type Bot = Unpacked<BotFilm>;
type Output = Unpacked<BotOutput>;
type Shape = Style & { at: number[] };

/** What a reload keeps. */
type Bookmark = { frame: number; playing: boolean; speed: string; side: Side | null; step: number };
