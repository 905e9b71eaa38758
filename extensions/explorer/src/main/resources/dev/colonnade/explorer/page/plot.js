// A canvas with two axes, for the map and the charts.

import {select} from './dom.js';
import {fieldName, number} from './format.js';
import {session} from './session.js';

/** @typedef {{from: number, to: number}} Ends */

export const MARGIN = {left: 64, right: 16, top: 12, bottom: 26};

/** Returns the fields that can be plotted. */
export function plottable() {
  return session.fields.filter(field => field.ordered);
}

/**
 * @param {string} label
 * @param {string} chosen
 * @param {(key: string) => void} choose
 * @param {[string, string][]} others the options before the fields
 */
export function fieldSelect(label, chosen, choose, others = []) {
  const fields = plottable().map(({key}) => /** @type {[string, string]} */ ([key, fieldName(key)]));
  return select(label, [...others, ...fields], chosen, choose);
}

/** @param {HTMLCanvasElement} canvas */
export function areaOf(canvas) {
  return {
    width: Math.max(1, canvas.clientWidth - MARGIN.left - MARGIN.right),
    height: Math.max(1, canvas.clientHeight - MARGIN.top - MARGIN.bottom),
  };
}

/**
 * Clears a canvas, draws its axes, and returns a pen that is clipped to the area between them, whose corner is (0, 0).
 * @param {HTMLCanvasElement} canvas
 * @param {Ends} xEnds
 * @param {Ends} yEnds
 * @param {string[]} xNames the names of the whole numbers, if they stand for choices
 * @param {string[]} yNames
 */
export function beginPlot(canvas, xEnds, yEnds, xNames = [], yNames = []) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const {width, height} = areaOf(canvas);
  /** @param {number} value */
  const x = value => (value - xEnds.from) / (xEnds.to - xEnds.from) * width;
  /** @param {number} value */
  const y = value => (yEnds.to - value) / (yEnds.to - yEnds.from) * height;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(MARGIN.left, MARGIN.top);
  pen.font = '11px system-ui, sans-serif';
  pen.textBaseline = 'middle';
  pen.fillStyle = '#8b96ab';
  pen.strokeStyle = '#8b96ab1c';
  pen.textAlign = 'center';
  for (const [value, text] of ticks(xEnds, width / 110, xNames)) {
    pen.fillText(text, x(value), height + 14);
    pen.strokeRect(Math.round(x(value)) + 0.5, 0, 0, height);
  }
  pen.textAlign = 'right';
  for (const [value, text] of ticks(yEnds, height / 50, yNames)) {
    pen.fillText(text, -8, y(value), MARGIN.left - 10);
    pen.strokeRect(0, Math.round(y(value)) + 0.5, width, 0);
  }
  pen.rect(0, 0, width, height);
  pen.clip();
  return {pen, x, y, width, height};
}

/**
 * @param {Ends} ends
 * @param {number} room for about so many
 * @param {string[]} names
 * @returns {[number, string][]}
 */
function ticks({from, to}, room, names) {
  if (names.length) {
    return [...names.entries()].filter(([i]) => i >= from && i <= to && i % Math.ceil(names.length / room) === 0);
  }
  const rough = (to - from) / Math.max(room, 2);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find(factor => factor * decade >= rough) ?? 10);
  const first = Math.ceil(from / step);
  return Array.from({length: Math.min(Math.floor(to / step) - first + 1, 100) || 0},
    (_, i) => [(first + i) * step, number((first + i) * step || 0)]);
}
