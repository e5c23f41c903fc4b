import type { ReactNode } from "react";
import type { Metrics, Point } from "../api/types";
import type { Rule } from "../charts/plot";
import type { Dimension } from "./sweep";

export type Metric = Metrics[string];

/** What each way of charting a sweep is given. */
export interface SweepProps {
  points: Point[];
  dimensions: Dimension[];
  metric: Metric;
  /** Levels to mark, such as a required limit. */
  limits?: Rule[];
  /** Controls to put before the chart's own. */
  menus?: ReactNode;
  card: {
    subject: string;
    caption: string;
    csv?: () => Promise<Blob>;
    selected?: number;
    onSelect?: (index: number) => void;
  };
}

/** For a chart that needs more than one metric, or its points' details. */
export interface JobSweepProps extends SweepProps {
  jobId: string;
  metrics: Metric[];
}
