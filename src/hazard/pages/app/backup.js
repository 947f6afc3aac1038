// One file for all games and best scores. `hazard/app/backup.py` writes and reads it.
import { showBests } from "../front/challenges.js";
import { myGames, showGames } from "../front/games.js";
import { api } from "../shared/api.js";
import { byId, el, sentence } from "../shared/dom.js";
import { saveKeys } from "../shared/keys.js";
import { allBests, keepScore } from "../shared/scores.js";
import { download, sendFile } from "./files.js";

/** @type {(number: number, noun: string) => string} */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

async function save() {
  const [listed, best] = [myGames(), allBests()];
  const visited = Object.fromEntries(listed.map(({ id, visited }) => [id, visited]));
  const { text, games } = await api("POST", "/api/backup", { visited, best });
  const [scores, lost] = [Object.keys(best).length, listed.length - games];
  if (!games && !scores) return "There are no games or scores to save yet.";
  const name = `hazard-games-${new Date().toISOString().slice(0, 10)}.json`;
  download(text, name);
  const saved = `${name} has ${count(games, "game")} and ${count(scores, "best score")}.`;
  return lost ? `${saved} It leaves out ${count(lost, "game")} that could not be read.` : saved;
}

/** @param {File} file */
async function restore(file) {
  const listed = JSON.stringify(myGames().map(({ id }) => id));
  const { added, already, best } = await sendFile("restore", file, listed);
  for (const [id, keys] of Object.entries(added)) saveKeys(id, keys);
  const better = Object.entries(best).filter(([name, score]) => keepScore(name, score));
  showBests();
  showGames();
  const games = count(Object.keys(added).length, "game");
  const here = already ? ` This device already had ${count(already, "game")} from the file.` : "";
  return `Added ${games} and ${count(better.length, "best score")}.${here}`;
}

/** @param {Promise<string>} work */
async function report(work) {
  const status = byId("backup-status");
  status.replaceChildren(el("p", {}, "One moment…"));
  status.replaceChildren(
    await work.then(
      (words) => el("p", {}, words),
      (error) => el("p", { class: "fault" }, error.status ? sentence(error) : error.message),
    ),
  );
  status.scrollIntoView({ block: "nearest" });
}

const chooser = /** @type {HTMLInputElement} */ (byId("backup-file"));
byId("save-all").onclick = () => report(save());
byId("restore").onclick = () => chooser.click();
chooser.onchange = async () => {
  const [file] = chooser.files ?? [];
  if (file) await report(restore(file));
  chooser.value = "";
};
