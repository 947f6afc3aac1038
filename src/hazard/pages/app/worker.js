// Python, and the rooms in it. Messages that come while it starts wait their turn.
import { database } from "./database.js";

const RUNTIME = new URL("../../runtime/", import.meta.url).href;
/** The build writes in how many bytes of the runtime there are to fetch. */
const RUNTIME_BYTES = Number("{{RUNTIME_BYTES}}");
const FAULT = JSON.stringify({ code: "fault", message: "Hazard failed at that; try again" });
const GLUE = `
from hazard.app.backend import Backend
class InWorker(Backend):
    async def review_record(self, data, name):
        return await super().review_record(data.to_bytes(), name)
    async def open_record(self, data, name):
        return await super().open_record(data.to_bytes(), name)
    async def restore(self, data, *more):
        return await super().restore(data.to_bytes(), *more)
InWorker`;

/** Count the bytes as they come, since Pyodide fetches its own files and tells nobody. */
function reportProgress() {
  const plain = fetch;
  let [bytes, told] = [0, 0];
  /** @param {Uint8Array} chunk */
  function write(chunk) {
    bytes += chunk.length;
    const loaded = Math.min(99, Math.floor((100 * bytes) / RUNTIME_BYTES));
    if (loaded > told) postMessage({ loaded });
    told = loaded;
  }
  self.fetch = async (...request) => {
    const response = await plain(...request).catch(fail);
    if (!response.ok) fail(`${response.url} gave ${response.status}`);
    response.clone().body?.pipeTo(new WritableStream({ write })).catch(fail);
    return response;
  };
}

/** @type {(error: unknown) => never} Pyodide only logs some faults, and would wait for ever. */
function fail(error) {
  postMessage({ fault: `${error}`.slice(0, 200) });
  throw error;
}

async function start() {
  reportProgress();
  const { loadPyodide } = await import(`${RUNTIME}pyodide.js`);
  const python = await loadPyodide({ indexURL: RUNTIME, stdLibURL: `${RUNTIME}python.zip` });
  const backend = python.runPython(GLUE)(database, (/** @type {string} */ trouble) =>
    postMessage({ trouble }),
  );
  postMessage({});
  // In a list, or the promise would take the proxy for something to wait on.
  return [backend];
}

const started = start().catch(fail);

self.onmessage = async ({ data: { id, method, values } }) => {
  const [backend] = await started;
  if (method === "say") return backend.say(id, values[0]);
  if (method === "follow") {
    const send = (/** @type {string} */ data) => postMessage({ id, data });
    return postMessage({ id, code: await backend.follow(id, values[0], send) });
  }
  try {
    postMessage({ id, reply: await backend[method](...values) });
  } catch (error) {
    console.error(error);
    postMessage({ id, reply: JSON.stringify({ status: 500, text: FAULT }) });
  }
};
