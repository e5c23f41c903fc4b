import { fieldErrors } from "../../api/client";
import { askAboutLog, importLog } from "../../api/files";
import type { ImportQuery, Job, Question } from "../../api/types";

/** A log on its way in. Its answers are its own, so none can pass to another. */
export interface Log {
  content: string | File;
  /** Absent for pasted text. */
  path?: string;
  /** All that were ever asked, so that no box moves or goes while others are filled in. */
  asked: (Question & { answer: string; open: boolean })[];
  jobs?: Job[];
  warnings?: string[];
  error?: string;
}

const askable = ["/nodes", "/ranksPerNode", "/operation"];
/** A browser has six connections to a host. */
const atOnce = 5;

export function isAsking({ jobs, asked }: Log): boolean {
  return !jobs && asked.length > 0;
}

async function attempt(log: Log, about: ImportQuery): Promise<Log> {
  const { content, path, asked } = log;
  const answer = asked
    .filter((question) => question.answer.trim())
    .map(({ line, parameter, answer }) => `${line}:${parameter}:${answer.trim()}`);
  const fileTime = typeof content === "string" ? undefined : new Date(content.lastModified).toISOString();
  try {
    const { items, warnings } = await importLog(content, { ...about, answer, file: path, fileTime });
    return { ...log, jobs: items, warnings, error: undefined };
  } catch (error) {
    const isQuestion = fieldErrors(error)?.every(({ pointer }) => askable.includes(pointer));
    const questions = isQuestion ? await askAboutLog(content, answer).catch(() => []) : [];
    if (questions.length === 0) return { ...log, error: (error as Error).message };
    const same = (a: Question) => (b: Question) => a.line === b.line && a.parameter === b.parameter;
    const earlier = asked.map((old) => ({ ...old, ...questions.find(same(old)), open: questions.some(same(old)) }));
    const fresh = questions
      .filter((question) => !asked.some(same(question)))
      .map((question) => ({ ...question, answer: "", open: true }));
    return { ...log, asked: [...earlier, ...fresh], error: undefined };
  }
}

/** Tries each log that is not in yet. */
export async function importAll(logs: Log[], about: ImportQuery, onProgress: (done: number) => void): Promise<Log[]> {
  const tried = [...logs];
  const waiting = logs.entries();
  let done = 0;
  async function work() {
    for (const [position, log] of waiting) {
      if (!log.jobs) tried[position] = await attempt(log, about);
      onProgress(++done);
    }
  }
  await Promise.all(Array.from({ length: atOnce }, work));
  return tried;
}

/** What a check of these logs leaves out, to be kept with it. */
export function omissionsOf(logs: Log[]): string | undefined {
  const names = (some: Log[]) =>
    some
      .slice(0, 8)
      .map(({ path = "the pasted log" }) => path.slice(-80))
      .join(", ") + (some.length > 8 ? ` and ${some.length - 8} more` : "");
  const unread = logs.filter(({ jobs }) => !jobs);
  const doubted = logs.filter(({ warnings = [] }) => warnings.length > 0);
  const sentences = [
    unread.length > 0 && `Not read, and so not judged: ${names(unread)}.`,
    doubted.length > 0 && `Read with warnings, which their runs show: ${names(doubted)}.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}
