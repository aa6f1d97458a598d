// Rewrites the requested style sheets, in place, for the oldest browsers that are supported.
import { readFileSync, writeFileSync } from "node:fs";
import { request, require } from "./request.mjs";

const { browserslistToTargets, transform } = require("lightningcss");
const targets = browserslistToTargets(request.browsers);
for (const filename of request.files) {
  const { code } = transform({ filename, code: readFileSync(filename), minify: true, targets });
  writeFileSync(filename, code);
}
