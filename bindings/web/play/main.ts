import { init } from "forecase";
import { Bot } from "./bot.js";
import { Controls } from "./controls.js";
import { Game } from "./game.js";
import { element, Panel } from "./panel.js";
import { Pen } from "./pen.js";
import { Scene } from "./scene.js";

/** A slower frame slows the game, and a hidden tab stops it. */
const LONGEST_FRAME = 1 / 15;
/** Frames that come sooner than this are passed over. */
const SHORTEST_FRAME = 1 / 250;

const play = element("#play", HTMLButtonElement);
const start = element("#start", HTMLElement);

function run(): void {
  const pen = new Pen(element("#arena", HTMLCanvasElement));
  const show = element("#show", HTMLInputElement);
  const panel = new Panel();
  const isCalm = matchMedia("(prefers-reduced-motion)").matches;
  let bot: Bot | null = new Bot();
  let game = new Game();
  let scene = new Scene(pen, game);
  let last = performance.now();

  function restart(): void {
    game.free();
    game = new Game();
    scene = new Scene(pen, game);
  }

  function takeOver(): void {
    if (!bot) return;
    bot = null;
    start.hidden = true;
    restart();
  }

  const controls = new Controls(element("#stage", HTMLElement), (event) => pen.toArena(event), takeOver);
  start.addEventListener("click", takeOver);
  element("#forget", HTMLButtonElement).addEventListener("click", restart);

  requestAnimationFrame(function frame(now: number): void {
    const seconds = Math.min((now - last) / 1000, LONGEST_FRAME);
    if (seconds >= SHORTEST_FRAME) {
      last = now;
      if (!(bot && isCalm)) game.step(seconds, bot ? bot.steer(game) : controls.steer(game.position));
      scene.draw(seconds, show.checked);
      panel.show(game, bot !== null);
    }
    requestAnimationFrame(frame);
  });
  play.textContent = "Play";
  play.disabled = false;
}

try {
  await init();
  run();
} catch (error) {
  const cause = error instanceof WebAssembly.CompileError ? "It needs WebAssembly with SIMD. " : "";
  play.hidden = true;
  element("#hint", HTMLElement).textContent = `The game could not start. ${cause}${String(error)}`;
}
