// Names for unions of the generated types.
import type { Changed, Legal, Presence, Snapshot } from "./replies.js";

/** A socket message that carries the state. */
export type Message = Snapshot | Changed | Presence;
export type TableEvent = Changed["events"][number];
/** A legal move that takes an amount. */
export type Sized = Required<Legal>;

/** What stands in for the server in the app. */
export interface App {
  address(path: string): string;
  fetch(path: string, options: RequestInit): Promise<Response>;
  socket(path: string): WebSocket;
}
