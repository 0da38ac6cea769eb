import { launchBrowser } from "../support/browser.ts";
import type { Engine } from "./engine.ts";

export async function launchChromium(): Promise<Engine> {
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  page.setDefaultTimeout(0);
  const held: string[] = [];
  return {
    open: async (url) => void await page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    holdKey(key): Promise<void> {
      held.push(key);
      return page.keyboard.down(key);
    },
    async releaseKeys(): Promise<void> {
      for (const key of held.splice(0)) await page.keyboard.up(key);
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
