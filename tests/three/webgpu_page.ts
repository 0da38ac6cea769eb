// A page with three.js's other renderer.
import * as THREE from "three/webgpu";
import { Footwork } from "../../src/three/mod.ts";

const kit = { THREE, Footwork };
export type WebGpuKit = typeof kit;
Object.assign(globalThis, { kit });
