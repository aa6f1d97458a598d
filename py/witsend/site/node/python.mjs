// Runs a Python script in Pyodide, with the requested folders mounted.
import { fail, request, require } from "./request.mjs";

const env = {
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0", // fixes the order of sets, and with it every byte that the script writes
  PYTHONNODEBUGRANGES: "1", // tracebacks keep their lines; columns would only add to the download
};
const pyodide = await require("pyodide").loadPyodide({ env });
for (const [inside, outside] of Object.entries(request.mounts)) {
  pyodide.mountNodeFS(inside, outside);
}
await pyodide.runPythonAsync(request.code).catch(fail);
