import { api, body, once, sendTo } from "./client";
import type { ImportQuery } from "./types";

/** For routes whose body is a tool's own text, which must not be turned into JSON. */
function plainText(text: string | Blob) {
  // A file goes as its bytes, so that the server reads it as it would from the command line.
  return { body: "", bodySerializer: () => text, headers: { "Content-Type": "text/plain" } };
}

export function importLog(log: string | File, query: ImportQuery) {
  // The query has a file's path and time.
  const request = JSON.stringify([query, typeof log === "string" ? log : log.size]);
  return once(request, (header) => body(api.POST("/api/v1/imports", { params: { query, header }, ...plainText(log) })));
}

export async function askAboutLog(log: string | Blob, answer: string[]) {
  return (await body(api.POST("/api/v1/imports/questions", { params: { query: { answer } }, ...plainText(log) })))
    .items;
}

export async function convertGraph(file: File) {
  return body(api.POST("/api/v1/conversions/gdf", plainText(file)));
}

export async function convertTopology(file: File, base: string) {
  return body(api.POST("/api/v1/conversions/nvidia-topo", { params: { query: { base } }, ...plainText(file) }));
}

export async function convertModel(file: File) {
  return body(api.POST("/api/v1/conversions/hugging-face", plainText(file)));
}

export async function uploadFile(file: File): Promise<{ id: string }> {
  return (await sendTo("api/v1/files", { method: "POST", body: file })).json();
}
