// Names for unions of the generated types.
import type { Changed, Legal, Presence, Snapshot } from "./replies.js";

/** A socket message that carries the state. */
export type Message = Snapshot | Changed | Presence;
export type TableEvent = Changed["events"][number];
/** A legal move that takes an amount. */
export type Sized = Required<Legal>;
