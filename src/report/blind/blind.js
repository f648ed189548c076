// Plays clips in a random order, collects a rating of each, and then tells the rater how they did.

/** @typedef {"player" | "agent" | "bot"} Source */
/** @typedef {{ source: Source, frames: number[][] }} Film Each frame is x, y, z, yaw, pitch and a shot. */
/** @typedef {{ source: Source, rating: number, comment: string }} Answer `rating` is a place in RATINGS. */

const RATINGS = ["Human", "Probably human", "Don't know", "Probably artificial", "Artificial"];
const UNSURE = 2;
/** @type {[Source, string][]} */
const SOURCES = [["player", "The player"], ["agent", "The agent"], ["bot", "The waypoint bot"]];
/** Pixels in a tile. */
const ZOOM = 26;
/** Seconds: the trail's length, a shot's streak, the camera's averaging, and the pause before a clip repeats. */
const [TRAIL, STREAK, CAMERA, PAUSE] = [1.2, 0.15, 1.5, 0.6];

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @type {{ tick: number, shown: number, floor: number[][], films: Film[] }} Each floor tile is z, x and y. */
const data = JSON.parse(element("data", HTMLScriptElement).text);
const stage = element("stage", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (stage.getContext("2d"));
const comment = element("comment", HTMLInputElement);

/** @type {Film[]} */
let films = [];
/** @type {Answer[]} */
let answers = [];
let startedAt = 0;

/**
 * @template T
 * @param {T[]} items
 */
function shuffled(items) {
  return items.map((item) => ({ item, key: Math.random() })).sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** @param {"intro" | "test" | "result"} shown */
function show(shown) {
  for (const id of ["intro", "test", "result"]) element(id, HTMLElement).hidden = id !== shown;
}

function start() {
  const draws = SOURCES.map(([source]) => shuffled(data.films.filter((film) => film.source === source)));
  films = shuffled(draws.flatMap((draw) => draw.slice(0, data.shown)));
  answers = [];
  show("test");
  nextClip();
  requestAnimationFrame(animate);
}

function nextClip() {
  element("count", HTMLElement).textContent = `Clip ${answers.length + 1} of ${films.length}`;
  comment.value = "";
  startedAt = performance.now();
}

/** @param {number} rating */
function rate(rating) {
  const film = films[answers.length];
  if (!film) return;
  answers.push({ source: film.source, rating, comment: comment.value });
  if (answers.length < films.length) nextClip();
  else finish();
}

/**
 * @param {string} id
 * @param {(string | number)[][]} rows Text is set to the left and numbers to the right.
 */
function fill(id, rows) {
  const body = element(id, HTMLTableSectionElement);
  body.replaceChildren();
  for (const cells of rows) {
    const row = body.insertRow();
    for (const value of cells) {
      Object.assign(row.insertCell(), { textContent: String(value), className: typeof value === "string" ? "text" : "" });
    }
  }
}

function finish() {
  const decided = answers.filter(({ rating }) => rating !== UNSURE);
  const right = decided.filter(({ source, rating }) => (source === "player") === rating < UNSURE);
  fill("totals", SOURCES.map(([source, name]) => {
    const ratings = answers.filter((answer) => answer.source === source).map(({ rating }) => rating);
    const counts = [-1, 0, 1].map((side) => ratings.filter((rating) => Math.sign(rating - UNSURE) === side).length);
    const doubt = ratings.reduce((sum, rating) => sum + rating, 0) / ratings.length / (RATINGS.length - 1);
    return [name, ...counts, Number((1 - doubt).toFixed(2))];
  }));
  const names = Object.fromEntries(SOURCES);
  fill("answers", answers.map((answer, clip) => [`${clip + 1}`, names[answer.source], RATINGS[answer.rating], answer.comment]));
  const saved = {
    experience: Number(element("experience", HTMLSelectElement).value),
    answers: answers.map((answer) => ({ ...answer, rating: RATINGS[answer.rating] })),
  };
  element("download", HTMLAnchorElement).href = `data:application/json,${encodeURIComponent(JSON.stringify(saved, null, 2))}`;
  show("result");
  const summary = element("summary", HTMLElement);
  summary.textContent = `You were right about ${right.length} of the ${decided.length} clips that you decided on.`;
  summary.focus();
}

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

/** @param {number} now */
function animate(now) {
  const frames = films[answers.length]?.frames;
  if (!frames) return;
  const last = frames.length - 1;
  const ticks = Math.max(0, now - startedAt) / 1000 / data.tick;
  const place = Math.min(last, ticks % (last + PAUSE / data.tick));
  // A smooth camera, so that the body's own jolts show.
  const weights = frames.map((_, at) => Math.exp(-(((at - place) * data.tick / CAMERA * 2) ** 2)) + Number.MIN_VALUE);
  const total = weights.reduce((sum, weight) => sum + weight);
  const camera = [0, 1, 2].map((axis) => frames.reduce((sum, frame, at) => sum + frame[axis] * weights[at] / total, 0));
  pen.reset();
  pen.setTransform(ZOOM, 0, 0, -ZOOM, stage.width / 2 - camera[0] * ZOOM, stage.height / 2 + camera[1] * ZOOM);
  drawFloor(camera);
  drawBody(frames, place, camera[2]);
  pen.resetTransform();
  drawGauges(between(frames, place)[4], place / last);
  requestAnimationFrame(animate);
}

/** @param {number[]} camera */
function drawFloor([cameraX, cameraY, cameraZ]) {
  const reach = stage.width / ZOOM / 2 + 1;
  for (const [z, x, y] of data.floor) {
    // Storeys overhead would hide the one in use.
    if (z > cameraZ + 2 || Math.abs(x - cameraX) > reach || Math.abs(y - cameraY) > reach) continue;
    pen.fillStyle = `hsl(222 28% ${Math.max(13, 26 - 1.6 * Math.abs(z - cameraZ))}%)`;
    pen.fillRect(x + 0.03, y + 0.03, 0.94, 0.94);
  }
}

/**
 * @param {number[][]} frames
 * @param {number} place
 * @param {number} level The height of the camera's storey.
 */
function drawBody(frames, place, level) {
  const [x, y, z, yaw] = between(frames, place);
  const since = (/** @type {number} */ seconds) => frames.slice(Math.max(0, Math.floor(place - seconds / data.tick) + 1), Math.floor(place) + 1);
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
 * @param {number} pitch
 * @param {number} played The share of the clip that has passed.
 */
function drawGauges(pitch, played) {
  const [x, y, radius, angle] = [stage.width - 110, 100, 64, pitch * Math.PI / 180];
  Object.assign(pen, { strokeStyle: "#97a2bb", fillStyle: "#60a5fa", lineWidth: 3 });
  pen.beginPath();
  pen.arc(x, y, radius, -Math.PI / 2, Math.PI / 2);
  pen.moveTo(x, y);
  pen.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  pen.stroke();
  pen.fillRect(0, stage.height - 6, stage.width * played, 6);
}

RATINGS.forEach((name, rating) => {
  const button = Object.assign(document.createElement("button"), { textContent: name, onclick: () => rate(rating) });
  element("ratings", HTMLElement).append(button);
});
document.addEventListener("keydown", (event) => {
  const isPlain = !event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isPlain && event.target !== comment && /^[1-5]$/.test(event.key)) rate(Number(event.key) - 1);
});
for (const id of ["start", "again"]) element(id, HTMLButtonElement).onclick = start;
