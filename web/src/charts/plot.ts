/** What a chart shows, in terms that know neither jobs nor the chart library. */
export type Figure = Plot | HeatMap | Timeline;

/** A measured quantity's scale, and how its values read. */
export interface Scale {
  title: string;
  /** For a column of bare numbers: the title, with the unit that they are in. */
  heading: string;
  log: boolean;
  tick(value: number): string;
  format(value: number): string;
}

export interface Tick {
  at: number;
  label: string;
}

export interface Plot {
  type: "plot";
  x: {
    title: string;
    /** Every x that a mark has, in order. */
    ticks: Tick[];
    /** What to label, where the ticks are too odd to read well. */
    round?: Tick[];
    /** Numbers get lines; other values get bars, and are placed at 0, 1, 2 and so on. */
    numeric: boolean;
    log: boolean;
  };
  y: Scale;
  lines: Line[];
  /** Marked places on an axis, such as a crossover or a ratio of one. */
  rules?: Rule[];
}

/** Where numbers came from. Each has its own stroke and fill, so that none passes for another. */
export type Origin = "simulated" | "measured" | "imported";

export interface Line {
  name: string;
  marks: Mark[];
  origin?: Origin;
  /** The place in the palette, where that is not the line's own place. -1 is the neutral last. */
  colour?: number;
  /** A thin line with no marks, to read the others against. */
  guide?: boolean;
  /** Marks that no line joins. */
  loose?: boolean;
}

export interface Mark {
  /** Handed back when the mark is clicked. */
  id: number;
  x: number;
  y: number;
  band?: [low: number, high: number];
  /** For a line that mixes origins. */
  origin?: Origin;
}

export interface Rule {
  axis: "x" | "y";
  at: number;
  label: string;
}

export interface HeatMap {
  type: "heat map";
  x: { title: string; labels: string[] };
  y: { title: string; labels: string[] };
  colour: Scale;
  /** `x` and `y` are places in the labels. A cell set `aside` is grey, and has no say in the range of colours. */
  cells: { id: number; x: number; y: number; value: number; aside?: boolean }[];
}

export interface Timeline {
  type: "timeline";
  rows: string[];
  time: Scale;
  /** Spans of one `activity` have one colour. */
  spans: { row: number; name: string; activity: string; start: number; end: number }[];
}

/** The most lines that colour and marker can tell apart. */
export const lineLimit = 24;

export function describeFigure(figure: Figure): string {
  switch (figure.type) {
    case "plot":
      return `Chart of ${figure.y.title} against ${figure.x.title}`;
    case "heat map":
      return `Heat map of ${figure.colour.title} by ${figure.x.title} and ${figure.y.title}`;
    case "timeline":
      return `Timeline of ${figure.rows.length} rows`;
  }
}
