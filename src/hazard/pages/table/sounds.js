/** @import { Session } from "./session.js" */
/** @import { Changed } from "../shared/replies.js" */
import { cheerFor, isLoud } from "./moments.js";

const FANFARE = [523, 659, 784, 1047];
const MONEY = /^(staked|covered|raised|taken|round-ended)$/;
const audio = new AudioContext();
const hiss = audio.createBuffer(1, audio.sampleRate / 5, audio.sampleRate);
hiss.copyToChannel(
  Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
  0,
);

/**
 * Play a source after so many seconds, dying away. A sound that cannot play now is dropped.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {{after: number, lasts: number, loud: number}} shape
 */
function strike(source, output, { after, lasts, loud }) {
  if (!isLoud() || document.hidden || audio.state !== "running") return;
  const at = audio.currentTime + after;
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(loud, at).exponentialRampToValueAtTime(0.001, at + lasts);
  output.connect(volume).connect(audio.destination);
  source.start(at);
  source.stop(at + lasts);
}

/** @type {(after: number, frequency: number, loud: number) => void} bone on wood */
function knock(after, frequency, loud) {
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 3 });
  strike(source, source.connect(body), { after, lasts: 0.06, loud });
}

/** @type {(after: number, frequency: number, lasts: number, loud: number) => void} */
function ring(after, frequency, lasts, loud) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  strike(source, source, { after, lasts, loud });
}

/** @param {number} seconds in which the dice rattle, and then bounce to rest */
function tumble(seconds) {
  for (let at = 0; at < seconds * 0.4; at += 0.03 + Math.random() * 0.04) {
    knock(at, 1800 + Math.random() * 1500, 0.5);
  }
  for (const part of [0.55, 0.7, 0.84, 0.93]) knock(seconds * part, 600 + 500 * part, 2 - part);
}

/** @param {number} coins */
function clink(coins) {
  for (let count = 0; count < coins; count++) {
    const pitch = 3200 + Math.random() * 900;
    // Metal rings at overtones that are not in tune with each other.
    for (const overtone of [1, 1.51]) ring(count * 0.07, pitch * overtone, 0.18, 0.04);
  }
}

/**
 * Sounds made on the spot, and a buzz when friends are waiting for this device.
 * @param {Session} session
 */
export function mount(session) {
  const wake = () => audio.resume().catch(() => null);
  addEventListener("click", wake);
  wake();
  session.on("roll", (/** @type {number} */ ms) => tumble(ms / 1000));
  session.on("shown", (/** @type {Changed} */ change) => {
    const kinds = change.events.map(({ kind }) => kind);
    if (kinds.some((kind) => MONEY.test(kind))) clink(kinds.includes("round-ended") ? 5 : 2);
    for (const [at, note] of cheerFor(change) ? FANFARE.entries() : []) {
      ring(at * 0.09, note, 0.5, 0.12);
    }
  });

  let wasWanted = true;
  return () => {
    const { seats, awaited } = session.state;
    const wanted = awaited.some((name) => session.tokens.has(name));
    const friends = seats.some(({ name, bot }) => !bot && !session.tokens.has(name));
    // A caster who has just thrown needs no reminder to throw again.
    if (session.state.lands_at || session.rolling) return;
    if (wanted && !wasWanted && friends && isLoud()) navigator.vibrate?.(120);
    wasWanted = wanted;
  };
}
