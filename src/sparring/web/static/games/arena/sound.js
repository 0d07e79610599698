/** Every sound is a few sliding tones and a puff of filtered noise. */

/** @import { GameEvent } from "./reactions.js" */

/**
 * @typedef {[wave: OscillatorType | "noise", from: number, to: number, seconds: number,
 *   volume: number, delay?: number]} Note `from` and `to` are in hertz.
 */

/** @type {(pitches: number[], wave?: OscillatorType) => Note[]} */
const run = (pitches, wave = "triangle") =>
  pitches.map((pitch, index) => [wave, pitch, pitch, 0.16, 0.3, index * 0.07]);

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  long_shot: [
    ["sine", 760, 210, 0.1, 0.35],
    ["noise", 3000, 1200, 0.04, 0.2],
  ],
  short_shot: [
    ["sine", 300, 70, 0.2, 0.6],
    ["noise", 1500, 300, 0.16, 0.5],
  ],
  enemy_long: [["triangle", 430, 170, 0.09, 0.16]],
  enemy_short: [
    ["triangle", 200, 60, 0.18, 0.35],
    ["noise", 900, 250, 0.12, 0.25],
  ],
  hit: [
    ["noise", 2200, 500, 0.1, 0.6],
    ["sine", 900, 1300, 0.05, 0.2],
  ],
  hurt: [
    ["noise", 900, 150, 0.22, 0.9],
    ["sawtooth", 170, 70, 0.18, 0.22],
  ],
  blocked: [["sine", 500, 1100, 0.08, 0.25]],
  kill: [["noise", 1400, 200, 0.28, 0.8], ...run([523, 659, 880])],
  death: [
    ["noise", 700, 80, 0.6, 1],
    ["triangle", 330, 55, 0.7, 0.5],
  ],
  shield: [["sine", 240, 900, 0.3, 0.35]],
  enemy_shield: [["sine", 200, 600, 0.25, 0.16]],
  soap: run([784, 988, 1175, 1568], "sine"),
  bubble: [
    ["sine", 400, 900, 0.09, 0.35],
    ["sine", 600, 1400, 0.09, 0.35, 0.09],
  ],
  call_help: [
    ["square", 620, 830, 0.13, 0.07],
    ["square", 620, 880, 0.2, 0.07, 0.17],
  ],
  respawn: run([392, 523]),
  second: [["sine", 880, 880, 0.07, 0.25]],
  time_up: run([523, 659, 784, 1047, 1319]),
};

const LOUDNESS = 0.45;
const SHORTEST_GAP = 0.05; // seconds between two of the same sound
const SECONDS_COUNTED = 5;

export class Sound {
  muted = false;
  /** @type {{audio: AudioContext, out: AudioNode, noise: AudioBuffer} | null} */
  #device = null;
  /** @type {Map<string, number>} */
  #playedAt = new Map();

  /**
   * @param {GameEvent} event
   * @param {number} across From 0 at the arena's left to 1 at its right.
   */
  play({ type, weapon }, across) {
    this.#sound(type === "enemy_shot" ? `enemy_${weapon}` : type, across - 0.5);
  }

  /**
   * Ticks through the last seconds of a match.
   *
   * @param {number} before Seconds left.
   * @param {number} after
   */
  countDown(before, after) {
    if (Math.ceil(after) === Math.ceil(before) || after > SECONDS_COUNTED) return;
    this.#sound(after ? "second" : "time_up", 0);
  }

  dispose() {
    void this.#device?.audio.close();
    this.#device = null;
  }

  /**
   * @param {string} name
   * @param {number} pan
   */
  #sound(name, pan) {
    // Browsers refuse sound until the person has clicked or pressed a key.
    const allowed = navigator.userActivation?.hasBeenActive ?? true;
    if (this.muted || !allowed || !Object.hasOwn(SOUNDS, name)) return;
    this.#device ??= openDevice();
    const { audio, out, noise } = this.#device;
    if (audio.state === "suspended") void audio.resume();
    if (audio.currentTime - (this.#playedAt.get(name) ?? -1) < SHORTEST_GAP) return;
    this.#playedAt.set(name, audio.currentTime);
    const panner = new StereoPannerNode(audio, { pan: Math.min(Math.max(pan, -1), 1) });
    panner.connect(out);
    for (const note of SOUNDS[name]) playNote(audio, panner, noise, note);
  }
}

function openDevice() {
  const audio = new AudioContext();
  const out = new GainNode(audio, { gain: LOUDNESS });
  out.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
  const noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  noise.getChannelData(0).set(Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
  return { audio, out, noise };
}

/**
 * @param {AudioContext} audio
 * @param {AudioNode} out
 * @param {AudioBuffer} noise
 * @param {Note} note
 */
function playNote(audio, out, noise, [wave, from, to, seconds, volume, delay = 0]) {
  const start = audio.currentTime + delay;
  const tone =
    wave === "noise"
      ? new BiquadFilterNode(audio, { type: "bandpass" })
      : new OscillatorNode(audio, { type: wave });
  const source =
    tone instanceof OscillatorNode ? tone : new AudioBufferSourceNode(audio, { buffer: noise });
  if (source !== tone) source.connect(tone);
  tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.004, start + seconds);
  tone.connect(envelope).connect(out);
  source.start(start);
  source.stop(start + seconds);
}
