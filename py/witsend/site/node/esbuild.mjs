// Runs esbuild with the requested options.
import { fail, request, require } from "./request.mjs";

await require("esbuild").build(request).catch(fail);
