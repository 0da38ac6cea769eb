// A React Three Fiber page under StrictMode, which counts its workers.
import { createRoot, extend } from "@react-three/fiber";
import { Component, createElement as element, type ReactNode, StrictMode } from "react";
import * as THREE from "three";
import type { CharacterObject, Footwork } from "../../src/three/mod.ts";
import {
  Bone,
  Character,
  type CharacterProps,
  Colliders,
  FootworkProvider,
  useFootwork,
} from "../../src/three/react.ts";
import { isFrame, type Request } from "../../src/protocol/messages.ts";

const seen = {
  started: 0,
  ended: 0,
  /** Workers that have been sent a frame. */
  posers: 0,
  hero: null as CharacterObject | null,
  footwork: null as Footwork | null,
  error: "",
};

globalThis.Worker = class extends Worker {
  #poses = false;

  constructor(url: string | URL, options?: WorkerOptions) {
    super(url, options);
    seen.started++;
  }

  override postMessage(message: Request, transfer: never) {
    if (isFrame(message) && !this.#poses) seen.posers++;
    this.#poses ||= isFrame(message);
    super.postMessage(message, transfer);
  }

  override terminate() {
    seen.ended++;
    super.terminate();
  }
};

class Boundary extends Component<{ children?: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(error: Error) {
    seen.error = error.message;
    return { failed: true };
  }

  override render() {
    return this.state.failed ? null : this.props.children;
  }
}

function Spy() {
  seen.footwork = useFootwork();
  return null;
}

extend({ Group: THREE.Group, Mesh: THREE.Mesh });
const root = createRoot(document.body.appendChild(document.createElement("canvas")));
await root.configure({ size: { width: 64, height: 64, top: 0, left: 0 } });
const floor = new THREE.BoxGeometry(50, 2, 50);

/** A new `key` mounts the character afresh, as a hot reload may. With no props the provider goes too. */
function show(props: (CharacterProps & { key?: number }) | null) {
  const hero = props && element(
    Character,
    { ...props, ref: (object) => void (seen.hero = object) },
    element(Bone, { name: "rightHand" }, element("group", { name: "torch" })),
  );
  const level = element(Colliders, null, element("mesh", { geometry: floor }));
  const content = hero && element(FootworkProvider, null, element(Spy), level, element(Boundary, null, hero));
  root.render(element(StrictMode, null, content));
}

const kit = { seen, show };
export type ReactKit = typeof kit;
Object.assign(globalThis, { kit });
