// Draws one instant of a clip.

import { freshContext } from "../templates/page.js";

/** @typedef {{ tick: number, floor: number[][] }} Level Each floor tile is z, x and y. */

/** Tiles across the stage's shorter side. */
const SPAN = 26;
/** Seconds: the trail's length, a shot's streak, the camera's averaging, and the pause before a clip repeats. */
const [TRAIL, STREAK, CAMERA, PAUSE] = [1.2, 0.15, 1.5, 0.6];

/**
 * The frame at a fractional `place`, turning the short way round.
 * @param {number[][]} frames
 * @param {number} place
 */
function between(frames, place) {
  const [from, to] = [frames[Math.floor(place)], frames[Math.ceil(place)]];
  const gaps = from.map((value, axis) => to[axis] - value);
  gaps[3] -= 360 * Math.round(gaps[3] / 360);
  return from.map((value, axis) => value + gaps[axis] * (place % 1));
}

/**
 * @param {HTMLCanvasElement} stage
 * @param {Level} level
 * @param {number[][]} frames Each is x, y, z, yaw, pitch and a shot.
 * @param {number} seconds Since the clip first began.
 */
export function drawClip(stage, { tick, floor }, frames, seconds) {
  const last = frames.length - 1;
  const place = Math.min(last, (seconds / tick) % (last + PAUSE / tick));
  // A smooth camera, so that the body's own jolts show.
  const weights = frames.map((_, at) => Math.exp(-(((at - place) * tick / CAMERA * 2) ** 2)) + Number.MIN_VALUE);
  const total = weights.reduce((sum, weight) => sum + weight);
  const camera = [0, 1, 2].map((axis) => frames.reduce((sum, frame, at) => sum + frame[axis] * weights[at] / total, 0));
  const [pen, width, height] = [freshContext(stage), stage.clientWidth, stage.clientHeight];
  const zoom = Math.min(width, height) / SPAN;
  pen.save();
  pen.transform(zoom, 0, 0, -zoom, width / 2 - camera[0] * zoom, height / 2 + camera[1] * zoom);
  drawFloor(pen, floor, camera, Math.max(width, height) / zoom / 2 + 1);
  drawBody(pen, frames, place, tick, camera[2]);
  pen.restore();
  drawGauges(pen, between(frames, place)[4], place / last);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} floor
 * @param {number[]} camera
 * @param {number} reach How many tiles from the camera can be on the stage.
 */
function drawFloor(pen, floor, [cameraX, cameraY, cameraZ], reach) {
  for (const [z, x, y] of floor) {
    // Storeys overhead would hide the one in use.
    if (z > cameraZ + 2 || Math.abs(x - cameraX) > reach || Math.abs(y - cameraY) > reach) continue;
    pen.fillStyle = `hsl(222 28% ${Math.max(13, 26 - 1.6 * Math.abs(z - cameraZ))}%)`;
    pen.fillRect(x + 0.03, y + 0.03, 0.94, 0.94);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} frames
 * @param {number} place
 * @param {number} tick
 * @param {number} level The height of the camera's storey.
 */
function drawBody(pen, frames, place, tick, level) {
  const [x, y, z, yaw] = between(frames, place);
  const since = (/** @type {number} */ seconds) => frames.slice(Math.max(0, Math.floor(place - seconds / tick) + 1), Math.floor(place) + 1);
  /** @type {(style: string, width: number, points: number[][]) => void} */
  const line = (style, width, points) => {
    Object.assign(pen, { strokeStyle: style, lineWidth: width, lineJoin: "round", lineCap: "round" });
    pen.beginPath();
    for (const point of points) pen.lineTo(point[0], point[1]);
    pen.stroke();
  };
  /** @type {(style: string, centre: number[], radius: number, from?: number, to?: number) => void} */
  const disc = (style, [centreX, centreY], radius, from = 0, to = 2 * Math.PI) => {
    pen.fillStyle = style;
    pen.beginPath();
    pen.moveTo(centreX, centreY);
    pen.arc(centreX, centreY, radius, from, to);
    pen.fill();
  };
  /** @type {(from: number[], degrees: number, length: number) => number[][]} */
  const ray = ([fromX, fromY], degrees, length) => {
    const angle = degrees * Math.PI / 180;
    return [[fromX, fromY], [fromX + length * Math.cos(angle), fromY + length * Math.sin(angle)]];
  };
  const [facing, lift] = [yaw * Math.PI / 180, Math.min(3, Math.max(0, z - level + 1))];
  line("#60a5fa88", 0.12, [...since(TRAIL), [x, y]]);
  for (const shot of since(STREAK).filter((frame) => frame[5])) line("#fbbf24", 0.14, ray(shot, shot[3], 14));
  disc("#e8ecf626", [x, y], 7, facing - 0.5, facing + 0.5);
  disc("#00000088", [x + 0.25 * lift, y - 0.25 * lift], 0.45);
  disc("#60a5fa", [x, y], 0.42 + 0.1 * lift);
  line("#e8ecf6", 0.14, ray([x, y], yaw, 1));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} pitch
 * @param {number} played The share of the clip that has passed.
 */
function drawGauges(pen, pitch, played) {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  const [x, y, radius, angle] = [width - 56, 56, 36, pitch * Math.PI / 180];
  Object.assign(pen, { strokeStyle: "#97a2bb", fillStyle: "#60a5fa", lineWidth: 2 });
  pen.beginPath();
  pen.arc(x, y, radius, -Math.PI / 2, Math.PI / 2);
  pen.moveTo(x, y);
  pen.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  pen.stroke();
  pen.fillRect(0, height - 4, width * played, 4);
}
