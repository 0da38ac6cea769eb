import { type Browser, chromium } from "playwright-core";
import { BROWSER } from "./requirements.ts";

/** Starts headless Chromium with software WebGL, which gives the same pixels on every machine. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: BROWSER,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
