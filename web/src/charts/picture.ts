import { init } from "./echarts";
import { toOption } from "./option";
import { palettes } from "./palette";
import type { Figure } from "./plot";

const size = { width: 960, height: 560 };

/** The figure as a file for a report: light, of one size whatever the window's, and saying where its numbers came from. */
export async function picture(figure: Figure, title: string, caption: string, format: "svg" | "png"): Promise<Blob> {
  const palette = palettes.light;
  const canvas = document.createElement("canvas");
  const chart =
    format === "svg"
      ? init(null, null, { renderer: "svg", ssr: true, ...size })
      : init(canvas, null, { renderer: "canvas", devicePixelRatio: 2, ...size });
  const fit = { width: size.width - 40, overflow: "break" };
  // ECharts wraps a title but keeps no room for it.
  const top = 26 + 22 * Math.ceil(title.length / 85) + 15 * Math.ceil(caption.length / 135);
  try {
    chart.setOption({
      ...toOption(figure, { palette, width: size.width, top }),
      dataZoom: [],
      backgroundColor: palette.surface,
      title: {
        top: 8,
        left: "center",
        text: title,
        subtext: caption,
        textStyle: { ...fit, color: palette.text },
        subtextStyle: { ...fit, color: palette.muted },
      },
    });
    if (format === "svg") return new Blob([chart.renderToSVGString()], { type: "image/svg+xml" });
    return await new Promise((resolve, reject) =>
      canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The browser could not make the picture.")))),
    );
  } finally {
    chart.dispose();
  }
}
