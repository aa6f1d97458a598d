// What the page and Python send each other, and the globals that the build or a browser supplies.

type Fields = [name: string, value: string][];
/** By group, the keys to store, in order. A null removes its key. */
type Writes = Record<string, [key: string, value: string | null][]>;

/** `Request` in web/visit.py. */
interface AppRequest {
  method: "GET" | "POST" | "MORE" | "LIVE";
  url: string;
  fields?: Fields;
  others?: Fields;
  page?: string;
  revision?: string;
  upload?: ArrayBuffer;
  site?: string;
  relay?: string;
  now?: number;
  live?: object;
  wide?: boolean;
  accepts_part?: boolean;
}

/** `File` in web/visit.py. */
interface AppFile {
  name: string;
  type: string;
  text: string;
  how: "download" | "share" | "copy";
  done?: string;
}

/** What `App.handle` in web/app.py returns. A file or a slice of a job comes without a screen. */
interface AppResponse {
  url: string;
  title: string;
  html: string;
  say: string;
  draft_key: string;
  message?: string;
  refused?: boolean;
  partial?: boolean;
  previewing?: boolean;
  /** The form that was posted is done with, so its fields leave the draft. */
  applied?: boolean;
  /** The fields that this screen opens with, and that are still to be sent. */
  draft?: string[];
  file?: AppFile;
  fragments?: Record<string, string>;
  more?: boolean;
  /** The campaign whose table is open, in the answer to a request of the GM's. */
  table?: string;
  /** In the answer to LIVE: whether who is in touch has changed, and a second window's new view. */
  news?: boolean;
  shown?: { text: string; digest: string } | null;
  /** In the answer to LIVE: what a sample's phone shows. */
  phone?: object | null;
  writes: Writes;
}

type Ask = (request: AppRequest) => Promise<AppResponse>;

interface WindowEventMap {
  answered: CustomEvent<AppResponse>;
  drawn: CustomEvent<{ inPlace: boolean }>;
}

interface Window {
  earlyWorker?: Worker;
}

interface Navigator {
  standalone?: boolean;
}

declare var avoidWasmGc: boolean;
declare function skipWaiting(): Promise<void>;
declare const PRECACHE: { url: string; revision: string | null; integrity: string }[];
declare const BUNDLE: {
  runtime: string;
  live: string;
  sizes: Record<string, number>;
  pyodide: import("pyodide").LockfileInfo;
};
