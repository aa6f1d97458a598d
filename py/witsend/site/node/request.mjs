// What every build script starts from. In an installed wheel these scripts are far from
// node_modules, so packages are looked up from the working directory.
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";

export const request = await json(process.stdin);
export const require = createRequire(join(process.cwd(), "package.json"));

/** Ends the script with an error's message alone: its JavaScript stack would only bury it. */
export function fail(error) {
  console.error(error.message);
  process.exit(1);
}
