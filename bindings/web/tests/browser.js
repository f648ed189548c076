// Chromium, and a server on this machine for the built page.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

// Like some hosts, it does not know the type of a .wasm file.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A page that can import the package, and does nothing. */
const BLANK = '<script type="importmap">{ "imports": { "forecase": "/site/forecase/index.js" } }</script>';

/**
 * Serves the package's folder, and what forecase-reference wrote.
 * `url` is that of the page to play, and `blank` that of an empty one.
 */
export async function launch() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (pathname === "/blank") return response.setHeader("Content-Type", "text/html").end(BLANK);
    const [, written] = /^\/reference\/(.*)/.exec(pathname) ?? [];
    const file = written ? join(process.env.FORECASE_REFERENCE, written) : join(import.meta.dirname, "..", pathname);
    const body = await readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(pathname)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const args = ["--disable-gpu", "--disable-quic", "--disable-sync"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, url: `${origin}/site/index.html`, blank: `${origin}/blank`, close };
}
