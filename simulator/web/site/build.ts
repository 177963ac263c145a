// Makes the static site around a WebAssembly module.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { icon } from "./icon.ts";

/** Each file's bytes, by its name. */
export type Site = Map<string, Buffer>;

const source = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const hash = (bytes: Buffer) => createHash("sha256").update(bytes).digest();

function bundle(path: string, constants: Record<string, unknown> = {}): Buffer {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles } = buildSync({
    entryPoints: [source(path)],
    define: Object.fromEntries(define) as Record<string, string>,
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return Buffer.concat(outputFiles.map((file) => file.contents));
}

export function build(wasm: Buffer): Site {
  const site: Site = new Map([
    ["palmetto.wasm", wasm],
    ["main.js", bundle("page/main.ts")],
    ["style.css", bundle("page/style.css")],
    ["manifest.json", readFileSync(source("page/manifest.json"))],
    ["icon-192.png", icon(192)],
    ["icon-512.png", icon(512)],
  ]);
  const INTEGRITY = Object.fromEntries(
    [...site].map(([name, bytes]) => [name, `sha256-${hash(bytes).toString("base64")}`]),
  );
  const [page, worker] = [readFileSync(source("page/index.html")), "worker/worker.ts"];
  const everything = Buffer.concat([...site.values(), page, readFileSync(source(worker))]);
  const VERSION = hash(everything).toString("hex", 0, 8);
  site.set("index.html", Buffer.from(page.toString().replaceAll("%VERSION%", VERSION)));
  site.set("worker.js", bundle(worker, { VERSION, INTEGRITY }));
  return site;
}

/** What a first visit downloads from a host that compresses each file at gzip's usual level. */
export function gzippedSize(site: Site): number {
  return [...site.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
}
