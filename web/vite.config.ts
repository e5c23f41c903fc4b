import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const server = process.env.DRYRACK_SERVER ?? "http://127.0.0.1:8080";

export default defineConfig({
  base: "./",
  plugins: [react()],
  build: {
    outDir: "target/classes/static",
    emptyOutDir: true,
    reportCompressedSize: false,
    // ECharts is one chunk, loaded with the first chart.
    chunkSizeWarningLimit: 800,
  },
  // The Host header is kept, so that the API sees the page's own origin on a write.
  server: { proxy: { "/api": { target: server }, "/v3": { target: server } } },
});
