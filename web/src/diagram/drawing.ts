/** Boxes and the links between them, placed in pixels. It knows nothing of machines or graphs. */
export interface Drawing {
  width: number;
  height: number;
  boxes: Box[];
  links: Link[];
  /** Drawn behind the boxes that they hold. */
  frames?: Box[];
}

export interface Place {
  x: number;
  y: number;
}

/** Placed by its centre. */
export interface Box extends Place {
  width: number;
  height: number;
  label: string;
  note?: string;
  /** Does the work, where the others only carry or hold data. */
  strong?: boolean;
}

export interface Link {
  /** Its ends, and between them any places that it bends towards. */
  points: Place[];
  label?: Place & { text: string };
  arrow?: boolean;
  dashed?: boolean;
}

/** A link that bows to one side, to pass what lies between its ends. */
export function arc(from: Place, to: Place, bow: number): Link {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const x = (from.x + to.x) / 2 + (bow * (to.y - from.y)) / length;
  const y = (from.y + to.y) / 2 - (bow * (to.x - from.x)) / length;
  return { points: [from, { x, y }, to], dashed: true };
}

export function join(from: Place, to: Place): Link {
  return { points: [from, to] };
}
