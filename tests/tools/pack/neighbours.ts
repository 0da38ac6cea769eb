// footwork/three and footwork/react, beside their peers.
import { assertEquals } from "@std/assert";
import { join } from "node:path";
import { watchFigure, watchRun } from "../../support/figure.ts";
import { serveWithVite } from "./bundlers.ts";
import { run, writeFiles } from "./install.ts";
import { probeFiles } from "./probe.ts";
import { typeCheck } from "./type_check.ts";
import { lastingWorkers, type Steps, visit } from "./visit.ts";

/** He has no run of his own, and is compressed. A click starts him. */
const APP = `import { Canvas } from "@react-three/fiber";
  import { Runtime } from "footwork";
  import { Character, FootworkProvider, useFootwork } from "footwork/react";
  import { type CharacterObject, Footwork } from "footwork/three";
  import React from "react";
  import { createRoot } from "react-dom/client";
  import { Object3D } from "three";

  function Hero({ action }: { action: string }) {
    const footwork = useFootwork();
    const check = (object: CharacterObject | null): void => {
      const isShared = [footwork instanceof Footwork, footwork.runtime instanceof Runtime, object instanceof Object3D];
      if (object) document.title = isShared.join();
    };
    return <Character src="draco.glb" action={action} position={[0, -0.9, 0]} rotation-y={1.5} ref={check} />;
  }

  // @ts-expect-error: the props have real types.
  void <Character src="draco.glb" position="here" />;

  function App() {
    const [action, setAction] = React.useState("idle");
    return (
      <Canvas camera={{ position: [0, 0, 2] }} gl={{ preserveDrawingBuffer: true }} onClick={() => setAction("run")}>
        <color attach="background" args={["black"]} />
        <ambientLight intensity={3} />
        <FootworkProvider><Hero action={action} /></FootworkProvider>
      </Canvas>
    );
  }
  createRoot(document.querySelector("main")!).render(<React.StrictMode><App /></React.StrictMode>);`;

function reactProject(beside: string): string {
  return writeFiles(join(beside, "react-app"), {
    "package.json": '{ "type": "module" }',
    "index.html": `<link rel="icon" href="data:,"><main style="width: 320px; height: 240px"></main>
      <script type="module" src="/main.tsx"></script>`,
    "main.tsx": APP,
    ...probeFiles("public/"),
  });
}

export const NEIGHBOUR_STEPS: Steps = {
  async "a React app shows a borrowed run, with one worker and one copy of each class"({ beside, browser }) {
    await visit(browser, await serveWithVite("vite6", reactProject(beside)), async (page) => {
      await page.waitForFunction("document.title");
      assertEquals(await page.title(), "true,true,true");
      const idle = await watchFigure(page, "a character");
      await page.mouse.click(20, 20);
      await watchRun(page, idle);
      assertEquals(await lastingWorkers(page), 1);
    });
  },

  "the React app type-checks"({ beside }): void {
    typeCheck(reactProject(beside), ["main.tsx"], { module: "preserve", jsx: "preserve" });
  },

  async "a server imports the adapters, and touches no DOM"({ beside }): Promise<void> {
    const script = `await import("@react-three/fiber");
      await import("three");
      for (const name of ["window", "document", "navigator", "location", "self", "Worker"]) {
        Object.defineProperty(globalThis, name, { get: () => void console.log(name) });
      }
      console.log(typeof (await import("footwork/three")).Footwork, typeof (await import("footwork/react")).Character);`;
    assertEquals(await run(beside, "node", "--input-type=module", "--eval", script), "function function\n");
  },
};
