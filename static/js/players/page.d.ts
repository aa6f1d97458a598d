// What the drawing is given, besides the view itself.
import type { SeatView } from "./view.js";

/** Anything that `h` can draw. Empty texts, false and null are left out. */
export type Drawn = Node | string | number | boolean | null | undefined | Drawn[];

/** A seat's view, with the GM's theme in the same browser, and any QR code for joining. */
export type Sent = SeatView & { theme?: string; code?: { size: number; path: string } };

/** What stays on the player's own device. */
export interface Memory {
  /** The ids of the whispers that have been put away. */
  read?: string[];
  /** The player's own notes, by their character's id. */
  notes?: Record<string, string>;
}

export interface Options {
  /** Sends a player's message. Without it, the page has no controls. */
  send?: (id: string, given: string) => void;
  /** Takes back a message that has not been sent yet. */
  cancel?: (id: string) => void;
  /** The drawing changes this in place, and then calls `remember`. */
  memory?: Memory;
  remember?: () => void;
  /** Lays one character out for paper. */
  printed?: boolean;
}

/** How the page stands with the GM's app. */
export interface Link {
  status?: string;
  trouble?: string;
  inTouch?: boolean;
  /** The messages that have had no reply yet. */
  outbox?: { id: string; given: string }[];
  /** Why the last message did nothing. */
  refusal?: { id: string; text: string };
  footer?: Drawn;
}

/** All that a part of the page may need to draw its controls. */
export interface Page extends Link, Options {
  memory: Memory;
  /** What is typed and not sent, by the id that it will be sent with. */
  drafts: Record<string, string>;
}
