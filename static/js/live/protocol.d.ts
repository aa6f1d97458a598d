// What the GM's page and Python (web/live/hosting.py) tell each other about an open table.
// docs/architecture.md lists the messages that go through the relay.
import type { Link, Relay } from "./connection.js";
import type { Channel } from "./sealing.js";

/** A point in a campaign's line of history, and when players were sent it, in ms. */
export interface Seen {
  point: string;
  number: number;
}

export interface Answer {
  id: string;
  given: string;
  attempt: string;
}

/** `FormField` in engine/fields.py, or a name's field. */
export interface FormField {
  name: string;
  label: string;
  control: "words" | "number" | "code" | "tick" | "ticks" | "choice" | "select";
  hint: string;
  default: string;
  options: { value: string; label: string }[];
  fold: string;
}

/** `Menu` and `Wish` are in players/joining.py. */
export interface Menu {
  campaign: string;
  characters: { id: string; name: string }[];
  game: string;
  fields: FormField[];
}

export interface Wish {
  who?: string;
  name?: string;
  player?: string;
  inputs?: Record<string, string | string[]>;
}

export interface Verdict {
  /** The part of the seat's link after the #. */
  seat?: string;
  refusal?: string;
  fields?: Record<string, string>;
  closed?: boolean;
}

/** A phone that asks to join, with the seat or the new character that it wishes for. */
export interface Asker {
  id: string;
  number: number;
  /** A `Wish` as JSON, which only Python reads. */
  wish: string;
}

/** Each `Record` is by seat's topic. */
export interface Report {
  link: Link | "otherTab";
  have?: Record<string, string>;
  phones?: Record<string, number[]>;
  seen?: Record<string, (Seen & { phone: string })[]>;
  answers?: Record<string, Partial<Answer>[]>;
  records?: (Seen & { elsewhere: boolean })[];
  revoked?: string[];
  strangers?: boolean;
  code?: string;
  askers?: Asker[];
}

export interface Table {
  everyone: Channel;
  hosts: Channel;
  relay: Relay | null;
  seats: Channel[];
  revoked: Channel[];
  point: string;
  takenOver: number;
  door: string | null;
}

export type Role = "waiting" | "hosting" | "behind" | "elsewhere";

export interface Instructions {
  hosted: Table | null;
  role: Role;
  /** The phones that have seen play which this copy lacks. */
  ahead: string[];
  views: Record<string, { text: string; digest: string }>;
  replies: Record<string, object[]>;
  menu?: Menu;
  verdicts?: Record<string, Verdict>;
  /** Why the relay is out of reach, if it is. */
  trouble: string;
  /** Whether every screen is out of date, or with `news` only those that show phones. */
  changed: boolean;
  news: boolean;
  said: { text: string; shown: boolean } | null;
}
