// The pose worker's job: it holds models and graphs, and answers frames.
import {
  type Changes,
  type FrameMessage,
  frameMessage,
  isFrame,
  parcelsIn,
  type Send,
} from "../protocol/messages.ts";
import { FRAME, packetOf } from "../protocol/request_layout.ts";
import { FramePoser } from "./animation/frame_poser.ts";
import { heap } from "./kernel/arena.ts";
import type { ReadyModel } from "./model/ready_model.ts";
import { fromBytes } from "./plain_bytes.ts";

export function startPosing(send: Send): (request: FrameMessage | Changes) => void {
  const poser = new FramePoser();

  function add(id: number, ready: ArrayBuffer): void {
    try {
      poser.add(id, fromBytes<ReadyModel>(ready));
    } catch (error) {
      send({ type: "lost", id, message: error instanceof Error ? error.message : String(error) }, []);
    }
  }

  function answer(parcels: Float32Array[]): void {
    const started = performance.now();
    for (const poses of parcels) poser.pose(packetOf(poses), poses);
    const packet = packetOf(parcels[0]);
    packet[FRAME.workerMs] = performance.now() - started;
    packet[FRAME.kernelBytes] = heap.liveBytes;
    send(...frameMessage(parcels));
  }

  return (request) => {
    if (isFrame(request)) return answer(parcelsIn(request));
    for (const [id, ready] of request.models ?? []) add(id, ready);
    poser.change(request);
  };
}
