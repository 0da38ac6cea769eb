import {
  type Changes,
  type FrameMessage,
  isFrame,
  type LoadRequest,
  type Request,
  type Send,
} from "../protocol/messages.ts";

/** Gives each request to the job that it is for, so that one script serves as either worker, or as both. */
export function route(
  send: Send,
  pose: (request: FrameMessage | Changes) => void,
  load: (request: LoadRequest) => void,
): (request: Request) => void {
  return (request) => {
    if (isFrame(request) || request.type === "changes") pose(request);
    else if (request.type === "load") load(request);
    else send(request, []);
  };
}
