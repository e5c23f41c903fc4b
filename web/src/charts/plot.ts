/** What a chart shows, in terms that know neither jobs nor the chart library. */
export interface Plot {
  x: {
    title: string;
    /** Every x that a mark has, in order. */
    ticks: { at: number; label: string }[];
    /** Numbers get lines; other values get bars, and are placed at 0, 1, 2 and so on. */
    numeric: boolean;
    log: boolean;
  };
  y: { title: string; log: boolean; tick(value: number): string; format(value: number): string };
  lines: Line[];
}

export interface Line {
  name: string;
  marks: Mark[];
}

export interface Mark {
  /** Handed back when the mark is clicked. */
  id: number;
  x: number;
  y: number;
}
