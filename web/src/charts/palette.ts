import type { Theme } from "../ui/theme";

export interface Palette {
  /** Okabe and Ito's colours for colour-blind readers, less the ones that fade into the background. */
  series: string[];
  text: string;
  muted: string;
  grid: string;
  surface: string;
}

export const palettes: Record<Theme, Palette> = {
  light: {
    series: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"],
    text: "#18212b",
    muted: "#566372",
    grid: "#e3e7ec",
    surface: "#ffffff",
  },
  dark: {
    series: ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#ffffff"],
    text: "#e4e9ef",
    muted: "#9ba8b7",
    grid: "#2a333e",
    surface: "#171d25",
  },
};

/** Lines differ in marker too. Five markers and seven colours repeat only after 35 lines. */
export const markers = ["circle", "rect", "triangle", "diamond", "roundRect"];

/** Viridis, by Nathaniel Smith and Stéfan van der Walt: its lightness rises steadily, so it needs no colour vision. */
export const ramp = ["#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"];
