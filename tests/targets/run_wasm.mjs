// Runs a WASI program that may read the current folder: `node run_wasm.mjs PROGRAM.wasm [ARGUMENT...]`.
import { readFileSync } from "node:fs";
import process from "node:process";
import { WASI } from "node:wasi";

/**
 * @param {string[]} commandLine The program's file, then its arguments.
 * @returns {number} Its exit status.
 */
function run(commandLine) {
    const wasi = new WASI({ version: "preview1", args: commandLine, preopens: { ".": "." }, returnOnExit: true });
    const program = new WebAssembly.Module(readFileSync(commandLine[0]));
    return wasi.start(new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport }));
}

process.exitCode = run(process.argv.slice(2));
