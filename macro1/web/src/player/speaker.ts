// Plays the samples that the machine makes from its program flags. Each frame's are queued right
// after the last, a little ahead of the ear. Browsers allow sound only after a click or a key.

import { onClick } from "../dom";
import type { Player } from "./player";

const sampleRate = 48_000;
// How far the queue runs ahead, in seconds: at first, and at most.
const lead = 0.06;
const longestLead = 0.35;

export function connectSpeaker(player: Player): void {
  let audio: AudioContext | undefined;
  let isOn = true;
  let queuedUntil = 0;

  const button = onClick("sound", () => {
    isOn = !isOn;
    button.ariaPressed = String(isOn);
  });
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => {
      audio ??= new AudioContext({ sampleRate });
      void audio.resume();
    });
  }

  player.ticking.listen(() => player.program?.listen(isOn && audio?.state === "running"));
  player.changed.listen(() => {
    const samples = player.program?.takeSamples();
    if (!audio || !samples?.some(Boolean) || queuedUntil > audio.currentTime + longestLead) {
      return;
    }
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 32768),
      0,
    );
    const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: player.speed });
    source.connect(audio.destination);
    if (queuedUntil < audio.currentTime) {
      queuedUntil = Math.ceil((audio.currentTime + lead) * sampleRate) / sampleRate;
    }
    source.start(queuedUntil);
    queuedUntil += buffer.duration / player.speed;
  });
}
