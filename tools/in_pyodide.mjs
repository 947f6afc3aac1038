// Run a Python script in Pyodide. Its arguments are the script and its working directory.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/build", folder);
python.FS.chdir("/build");
python.runPython(readFileSync(script, "utf8"));
