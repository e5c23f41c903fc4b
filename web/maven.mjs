// Maven's way into this module: `npm run maven -- build` or `-- check`.
// Each step runs only when its inputs have changed since it last succeeded.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const sources = ["package.json", "package-lock.json", "tsconfig.json", "vite.config.ts", "index.html", "public", "src"];

const steps = {
  install: { npm: ["ci", "--include=dev"], inputs: ["package-lock.json"], stamp: "node_modules/.installed" },
  build: {
    npm: ["run", "--silent", "build"],
    inputs: sources,
    stamp: "target/stamps/build",
    output: "target/classes/static/index.html",
  },
  check: {
    npm: ["run", "--silent", "check"],
    inputs: [...sources, "biome.json", "maven.mjs", "openapi.json"],
    stamp: "target/stamps/check",
  },
};

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function digest(inputs) {
  const hash = createHash("sha256");
  for (const file of inputs.filter(existsSync).flatMap(filesUnder).sort()) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function run({ npm, inputs, stamp, output = stamp }) {
  const current = digest(inputs);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...npm], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, current);
}

run(steps.install);
run(steps[process.argv[2]]);
