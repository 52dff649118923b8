// Puts the style, the scripts and the wasm that is its argument into one page.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MAX_BYTES = 6_000_000;

/** @param {string} path */
const local = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {string} entry */
function bundled(entry) {
  const options = { bundle: true, minify: true, target: "es2023" };
  const { text } = buildSync({ ...options, entryPoints: [local(entry)], write: false }).outputFiles[0];
  if (/<!--|<\/(script|style)/i.test(text)) throw new Error(`${entry} cannot stand inside a page`);
  return text;
}

/** The licences of the packages whose code is in the page, each text once. */
function licences() {
  const { packages } = JSON.parse(readFileSync(local("package-lock.json"), "utf8"));
  const folders = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
  const texts = folders.flatMap((folder) => readdirSync(local(folder))
    .filter((name) => name.startsWith("LICENSE"))
    .map((name) => readFileSync(local(`${folder}/${name}`), "utf8")));
  return `<!-- The editor is CodeMirror.\n\n${[...new Set(texts)].join("\n")}-->`;
}

/** @type {Record<string, string>} */
const parts = {
  style: `<style>${bundled("src/style/index.css")}</style>`,
  wasm: gzipSync(readFileSync(process.argv[2]), { level: 9 }).toString("base64"),
  worker: bundled("src/engine/worker.ts"),
  script: `<script>${bundled("src/main.ts")}</script>`,
  licences: licences(),
};
const frame = readFileSync(local("src/page.html"), "utf8");
const page = Buffer.from(frame.replaceAll(/<!--(\w+)-->/g, (_, name) => parts[name]));
if (page.length > MAX_BYTES) throw new Error(`the page has ${page.length} bytes; the most is ${MAX_BYTES}`);

mkdirSync(local("dist"), { recursive: true });
writeFileSync(local("dist/index.html"), page);
console.log(`wrote ${local("dist/index.html")} (${(page.length / 1e6).toFixed(1)} MB)`);
