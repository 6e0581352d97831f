// Plays the construction that the page holds, with a slider to go to any piece.
"use strict";

(function () {
  /** @type {{width: number, height: number, colours: string[], moves: number[][]}} */
  const build = JSON.parse(element("build").textContent ?? "");
  const canvas = /** @type {HTMLCanvasElement} */ (element("board"));
  const slider = /** @type {HTMLInputElement} */ (element("step"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const cell = Math.max(4, Math.min(24, Math.floor(640 / Math.max(build.width, build.height))));
  const frameMs = 150;
  const piecesPerFrame = Math.ceil(build.moves.length / 1000);

  /** @type {number[][]} */
  let rows = [];
  let played = 0;
  let timer = 0;

  /** @param {string} id */
  function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  // Only the last piece can have filled a row.
  function clearRows() {
    const lowest = played ? build.moves[played - 1][2] : 0;
    rows.push(...rows.splice(lowest).filter((row) => row.includes(0)));
  }

  /**
   * Full rows stay in view until the next piece, except after the last.
   * @param {number} count
   */
  function goTo(count) {
    if (count < played) {
      rows = [];
      played = 0;
    }
    for (; played < count; played++) {
      clearRows();
      const [colour, ...cells] = build.moves[played];
      for (let i = 0; i < cells.length; i += 2) {
        rows[cells[i + 1]] ??= new Array(build.width).fill(0);
        rows[cells[i + 1]][cells[i]] = colour;
      }
    }
    if (played === build.moves.length) {
      clearRows();
    }
    draw();
  }

  function draw() {
    pen.fillStyle = build.colours[0];
    pen.fillRect(0, 0, canvas.width, canvas.height);
    rows.forEach((row, y) => {
      row.forEach((colour, x) => {
        pen.fillStyle = build.colours[colour];
        pen.fillRect(x * cell, (build.height - 1 - y) * cell, cell - 1, cell - 1);
      });
    });
    slider.value = String(played);
    element("status").textContent = `${played} of ${build.moves.length} pieces`;
  }

  function pause() {
    window.clearInterval(timer);
    timer = 0;
    element("play").textContent = "Play";
  }

  function play() {
    if (played === build.moves.length) {
      goTo(0);
    }
    element("play").textContent = "Pause";
    timer = window.setInterval(() => {
      goTo(Math.min(played + piecesPerFrame, build.moves.length));
      if (played === build.moves.length) {
        pause();
      }
    }, frameMs);
  }

  canvas.width = build.width * cell;
  canvas.height = build.height * cell;
  element("play").addEventListener("click", () => (timer ? pause() : play()));
  slider.addEventListener("input", () => {
    pause();
    goTo(Number(slider.value));
  });
  goTo(0);
  play();
})();
