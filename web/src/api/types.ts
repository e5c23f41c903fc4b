import type { components, paths } from "../../target/generated/openapi";

type Schemas = components["schemas"];

export type Paths = paths;
export type Job = Schemas["Job"];
export type JobState = Job["state"];
export type JobFilter = NonNullable<paths["/api/v1/jobs"]["get"]["parameters"]["query"]>;
export type Result = Schemas["Result"];
export type Check = Schemas["CheckSummary"];
export type Calibration = Schemas["CalibrationSummary"];
export type Metrics = Result["metrics"];
export type Point = Schemas["Point"];
export type PointDetail = Schemas["PointDetail"];
export type TrainingDetails = Schemas["TrainingDetails"];
export type LayoutChoice = TrainingDetails["layout"];
export type ReplayDetails = Schemas["ReplayDetails"];
export type LineCost = Schemas["KernelDetailsLineCost"];
export type RooflinePlace = Schemas["KernelDetailsRooflinePlace"];
export type Problem = Schemas["Problem"];
export type FieldError = Schemas["Violation"];
export type MachineSummary = Schemas["MachineSummary"];
export type Source = Schemas["Source"];
export type Comparison = Schemas["Comparison"];
export type ComparisonQuery = paths["/api/v1/comparisons"]["get"]["parameters"]["query"];
export type ImportQuery = NonNullable<paths["/api/v1/imports"]["post"]["parameters"]["query"]>;

/** The members that the requests of all kinds share. Responses declare a request only as an object. */
export interface RequestOutline {
  name?: string;
  description?: string;
  kind?: string;
  machine?: string;
  labels?: Record<string, string>;
}

/** A machine's description. Its other members belong to its type, and are read through that type's schema. */
export type Machine = Schemas["Machine"] & Record<string, unknown>;

export type Question = Schemas["Question"];
export type MachineRequest = Schemas["Variant"];

/** What a simulated point's details are, by its job's kind. */
export interface DetailsByKind {
  opencl: Schemas["KernelDetails"];
  openvx: Schemas["FrameDetails"];
  program: Schemas["ProgramKindProgramDetails"];
  replay: Schemas["ReplayDetails"];
  training: Schemas["TrainingDetails"];
}
export type Keypoint = Schemas["Keypoint"];

/** A vision graph as a point has it. A request's schema requires nothing, since a sweep may give any field. */
export interface Pipeline {
  inputs: Required<Schemas["GraphInput"]>[];
  nodes: Required<Schemas["GraphNode"]>[];
  outputs: string[];
}

export type Decision = Schemas["Decision"];
export type Sensitivity = Schemas["SensitivitySummary"];
export type Study = Schemas["StudySummary"];
export type Prices = Required<Schemas["Prices"]>;
