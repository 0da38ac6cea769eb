// Everything that passes between the main thread and its two workers: one imports, and one poses.
import type { Bvh } from "../collision/bvh.ts";
import type { Level } from "../collision/world.ts";
import type { IndexedGraph } from "./indexed_graph.ts";
import type { Chain } from "./chains.ts";
import type { CompositeInfo } from "./composite.ts";
import type { DropOutcome, DropSource, UnusedFile } from "./drop.ts";
import type { HeroInfo, SwordInfo } from "./hero.ts";
import type { HeroFile, HeroOverrides } from "./hero_file.ts";
import type { Model } from "./model.ts";
import type { Solids } from "./solids.ts";
import type { FileTable, KeptFile, Stamps } from "./source.ts";

export interface HeroSource {
  /** A model or a hero file, and then any files of clips. */
  paths: string[];
  /** A humanoid whose clips fill any role that is left empty, such as the package's assets/clips.glb. */
  library?: string;
  /** A model to size for his hand. */
  sword?: string;
  /** @internal Used if neither `sword` nor a hero file names one. */
  defaultSword?: string;
  /** @internal */
  overrides?: HeroOverrides;
}

export interface LoadedHero {
  model: Model & { hero: HeroInfo };
  sword: { model: Model; info: SwordInfo } | null;
  /** @internal What was loaded, as a hero file would say it. */
  heroFile: HeroFile;
}

export interface LoadedLevel {
  model: Model;
  level: Level;
}

export interface LoadedComposite {
  models: Model[];
  info: CompositeInfo;
}

/** For each kind of load: what it is given, and what it gives. */
export interface Loads {
  model: { source: string; result: Model };
  hero: { source: HeroSource; result: LoadedHero };
  level: { source: string; result: LoadedLevel };
  composite: { source: string; result: LoadedComposite };
  solids: { source: Solids; result: Bvh };
  drop: {
    source: DropSource;
    result:
      | (LoadedHero & { outcome: DropOutcome })
      | (LoadedComposite & { file: string; unused: UnusedFile[] });
  };
}

export type LoadRequest<Kind extends keyof Loads = keyof Loads> = {
  [Each in Kind]: {
    type: "load";
    /** Its models take the ids from this one up. */
    id: number;
    kind: Each;
    source: Loads[Each]["source"];
    files?: FileTable;
    /** Of `files`. With them, a hero's parsed files are kept until he is unloaded, for later loads to use. */
    stamps?: Stamps;
    /** What earlier loads with `stamps` gave. */
    kept?: KeptFile[];
    simplify?: boolean;
    /** Files whose clips are added to a model or a hero that is loaded already, so its meshes are not sent. */
    addedClips?: { path: string; files?: FileTable }[];
  };
}[Kind];

/** How many model ids each load has to itself. */
export const IDS_PER_LOAD = 1024;

export interface Loaded {
  type: "loaded";
  id: number;
  result: Loads[keyof Loads]["result"];
  ready: ReadyModels;
  /** The files of a hero who was loaded with `stamps`. */
  kept: KeptFile[];
}

/** By id: what the importer makes for the pose worker. The main thread only keeps it and passes it on. */
export type ReadyModels = Map<number, ArrayBuffer>;

/** What the pose worker is to hold. What a frame needs is sent ahead of it, and what is freed is sent at once. */
export interface Changes {
  type: "changes";
  models?: ReadyModels;
  graphs?: [id: number, graph: IndexedGraph][];
  /** Graphs that no instance uses any more. */
  droppedGraphs?: number[];
  /** Models, whose graphs go with them. The worker may never have had one. */
  unloaded?: number[];
  /** New settings for the chains that a model has. */
  tuned?: [model: number, chains: Chain[]];
}

/** Asks whether a worker is alive. It is sent straight back. */
export interface Ping {
  type: "ping";
}

/** A frame, both ways: the poses of each of its parcels. One alone goes bare: see `createPoses`. */
export type FrameMessage = Float32Array | { type: "parcels"; parcels: Float32Array[] };

export function isFrame(message: Request | Reply): message is FrameMessage {
  return message instanceof Float32Array || message.type === "parcels";
}

export function parcelsIn(frame: FrameMessage): Float32Array[] {
  return frame instanceof Float32Array ? [frame] : frame.parcels;
}

/** A message and its buffers to transfer. */
export function frameMessage(parcels: Float32Array[]): [FrameMessage, Transferable[]] {
  return [
    parcels.length > 1 ? { type: "parcels", parcels } : parcels[0],
    parcels.map(({ buffer }) => buffer),
  ];
}

export type Request = FrameMessage | Changes | LoadRequest | Ping;

export type Reply =
  | FrameMessage
  | Ping
  | { type: "progress"; id: number; loadedBytes: number; totalBytes: number }
  | Loaded
  | { type: "failed"; id: number; message: string }
  /** No load has ended for a while. */
  | { type: "idle" }
  /** The pose worker could not take a model in. */
  | { type: "lost"; id: number; message: string };

export type Send = (reply: Reply, transfer: Transferable[]) => void;

/** The part of a `Worker` that is used. */
export interface WorkerPort {
  postMessage(request: Request, transfer: Transferable[]): void;
  onmessage: ((event: MessageEvent<Reply>) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  terminate(): void;
}
