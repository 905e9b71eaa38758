// Any two fields as axes and a third as colour. The server sends bins, so the number of entities does not matter here.

import {h, patch, swatch} from './dom.js';
import {RAMP, colourOf, count, number} from './format.js';
import {MARGIN, areaOf, beginPlot, fieldSelect, plottable} from './plot.js';
import {changed, fieldOf, look, notify, selectEntity, selectedValue, session} from './session.js';

/** @import {DensityMap, Reply, View} from './types.js' */
/** @import {Ends} from './plot.js' */

const PIXELS_PER_BIN = 3;
const MOST_BINS = 512;
const REACH_PIXELS = 14;
/** Up to so many entities are drawn as dots. */
const FEW = 5000;

const fields = {x: '', y: '', colour: ''};
/**
 * What the axes show. The first answer fits all values and sets it, since axes that followed them would never stand still.
 * @type {{x: Ends, y: Ends} | undefined}
 */
let shown;
/** @type {{canvas: HTMLCanvasElement, reply: Reply, bins: DensityMap, picture: OffscreenCanvas} | undefined} */
let drawn;
/** @type {{x: number, y: number, moved: boolean} | undefined} */
let drag;
/** @type {HTMLCanvasElement | null} */
let surface = null;

/** @type {View} */
export const map = {
  title: 'Map',
  searches: true,
  ask() {
    if (!surface?.isConnected || !fields.x) return {};
    const {width, height} = areaOf(surface);
    /** @type {(field: string, ends: Ends | undefined, pixels: number) => object} */
    const axis = (field, ends, pixels) =>
      ({field, ends: ends ? [ends.from, ends.to] : [], bins: Math.min(MOST_BINS, Math.ceil(pixels / PIXELS_PER_BIN))});
    const search = {terms: session.terms};
    return {map: {search, x: axis(fields.x, shown?.x, width), y: axis(fields.y, shown?.y, height), colour: fields.colour}};
  },
  draw(root, reply) {
    if (!fieldOf(fields.x) || !fieldOf(fields.y)) guessFields();
    if (!fields.x) {
      patch(root, h('p', {class: 'empty'}, 'No component has a field to plot.'));
      return;
    }
    const bins = reply.map;
    patch(root, toolbar(),
      h('div', {class: 'plot map'}, h('canvas', {
        'aria-label': 'Map', onwheel: zoom, onpointerdown: press, onpointermove: move, onpointerup: release,
      })),
      h('div', {class: 'row status'}, bins && ('error' in bins ? h('span', {class: 'error'}, bins.error) : legend(bins))));
    surface = /** @type {HTMLCanvasElement} */ (root.querySelector('canvas'));
    if (bins && !('error' in bins)) {
      if (bins.total && !shown) {
        shown = fitted(bins, areaOf(surface));
        changed();
      }
      drawn = {canvas: surface, reply, bins, picture: pictureOf(bins)};
      paint();
    }
  },
};

/**
 * Gives two coordinates of one component the same scale, so that a circle stays round.
 * @param {DensityMap} bins
 * @param {{width: number, height: number}} area
 */
function fitted({x, y}, {width, height}) {
  const [across, up] = [fields.x, fields.y].map(key => /^(.*[/.])[xyz]$/.exec(key)?.[1]);
  if (!across || across !== up) return {x, y};
  const perPixel = Math.max((x.to - x.from) / width, (y.to - y.from) / height);
  /** @type {(ends: Ends, pixels: number) => Ends} */
  const widen = ({from, to}, pixels) => ({from: (from + to - perPixel * pixels) / 2, to: (from + to + perPixel * pixels) / 2});
  return {x: widen(x, width), y: widen(y, height)};
}

/** Starts from what looks like a position, coloured by an enum or a boolean of the same component. */
function guessFields() {
  const all = plottable();
  const x = all.find(field => /[/.]x$/.test(field.key)) ?? all.find(field => !field.choices.length) ?? all.at(0);
  const y = all.find(field => field !== x && field.key === x?.key.replace(/x$/, 'y')) ?? all.find(field => field !== x) ?? x;
  const colour = all.find(field => field.choices.length && field.key.split('/')[0] === x?.key.split('/')[0]);
  Object.assign(fields, {x: x?.key ?? '', y: y?.key ?? '', colour: colour?.key ?? ''});
  shown = undefined;
}

function toolbar() {
  /** @type {(name: keyof fields) => (key: string) => void} */
  const choose = name => key => {
    fields[name] = key;
    if (name !== 'colour') shown = undefined;
    changed();
  };
  return h('div', {class: 'row'},
    h('span', {class: 'dim'}, 'Across'), fieldSelect('Across', fields.x, choose('x')),
    h('span', {class: 'dim'}, 'Up'), fieldSelect('Up', fields.y, choose('y')),
    h('span', {class: 'dim'}, 'Colour'), fieldSelect('Colour', fields.colour, choose('colour'), [['', 'Density']]),
    h('span', {class: 'spacer'}),
    h('button', {onclick: () => choose('x')(fields.x)}, 'Fit'));
}

/** @param {DensityMap} bins */
function legend(bins) {
  const choices = fieldOf(fields.colour)?.choices ?? [];
  const [least, greatest] = fields.colour ? [number(bins.least), number(bins.greatest)] : ['1', `${count(bins.fullest)} in a bin`];
  const stops = RAMP.map(stop => `rgb(${stop})`);
  return [
    h('span', {class: 'dim spacer'},
      `${count(bins.inside)} of ${count(bins.total)} in view · click to select, drag to move, scroll to zoom`),
    ...choices.length
      ? choices.map((choice, i) => h('span', {}, swatch(colourOf(i)), choice))
      : [least, h('div', {class: 'ramp', style: `background: linear-gradient(to right, ${stops})`}), greatest],
  ];
}

/** @param {number} shade from 0 to 255 */
function onRamp(shade) {
  const place = shade / 256 * (RAMP.length - 1);
  const low = Math.floor(place);
  return RAMP[low].map((channel, i) => channel + (RAMP[low + 1][i] - channel) * (place - low));
}

/** @param {DensityMap} bins */
function pictureOf(bins) {
  const density = atob(bins.density);
  const shades = atob(bins.shades) || density;
  const byChoice = fieldOf(fields.colour)?.choices.length;
  const colours = Array.from({length: 256}, (_, shade) => byChoice
    ? [1, 3, 5].map(at => parseInt(colourOf(shade).slice(at, at + 2), 16))
    : onRamp(shade));
  const image = new ImageData(bins.x.bins, bins.y.bins);
  const faintest = bins.inside <= FEW ? 220 : 50;
  for (let bin = 0; bin < density.length; bin++) {
    const fullness = density.charCodeAt(bin);
    if (fullness) {
      const line = image.height - 1 - Math.floor(bin / image.width);
      const pixel = 4 * (line * image.width + bin % image.width);
      image.data.set(colours[shades.charCodeAt(bin)], pixel);
      image.data[pixel + 3] = faintest + fullness * 1.3;
    }
  }
  const picture = new OffscreenCanvas(image.width, image.height);
  picture.getContext('2d')?.putImageData(image, 0, 0);
  return picture;
}

/** Paints the last bins where they now belong, so that a drag or a zoom needs no answer first. */
function paint() {
  if (!drawn) return;
  const {canvas, reply, bins, picture} = drawn;
  const ends = shown ?? bins;
  const {pen, x, y} = beginPlot(canvas, ends.x, ends.y, fieldOf(fields.x)?.choices, fieldOf(fields.y)?.choices);
  const [left, top] = [x(bins.x.from), y(bins.y.to)];
  const [width, height] = [x(bins.x.to) - left, y(bins.y.from) - top];
  const areCells = width / bins.x.bins > PIXELS_PER_BIN + 1 || height / bins.y.bins > PIXELS_PER_BIN + 1;
  const areFew = bins.inside <= FEW && !areCells;
  pen.imageSmoothingEnabled = !areCells && !areFew;
  // Lone entities are drawn again a little to each side, which makes them dots.
  for (const [dx, dy] of areFew ? [[-1, 0], [1, 0], [0, -1], [0, 1]] : [[0, 0]]) {
    pen.drawImage(picture, left + dx, top + dy, width, height);
  }
  pen.beginPath();
  pen.arc(x(selectedValue(reply, fields.x)), y(selectedValue(reply, fields.y)), 9, 0, 2 * Math.PI);
  for (const [strokeStyle, lineWidth] of [['#000', 5], ['#fff', 2]]) Object.assign(pen, {strokeStyle, lineWidth}).stroke();
}

/**
 * Returns the values under the pointer, and how much of each axis one pixel is.
 * @param {MouseEvent} event
 */
function locate(event) {
  if (!shown || !surface) return undefined;
  const {width, height} = areaOf(surface);
  const perPixel = {x: (shown.x.to - shown.x.from) / width, y: (shown.y.to - shown.y.from) / height};
  return {
    x: shown.x.from + (event.offsetX - MARGIN.left) * perPixel.x,
    y: shown.y.to - (event.offsetY - MARGIN.top) * perPixel.y,
    perPixel,
  };
}

/** @param {(value: number, axis: 'x' | 'y') => number} change of the axes' ends */
function reframe(change) {
  if (!shown) return;
  const {x, y} = shown;
  shown = {x: {from: change(x.from, 'x'), to: change(x.to, 'x')}, y: {from: change(y.from, 'y'), to: change(y.to, 'y')}};
  paint();
}

/** @param {WheelEvent} event */
function zoom(event) {
  event.preventDefault();
  const at = locate(event);
  if (at) reframe((value, axis) => at[axis] + (value - at[axis]) * Math.exp(event.deltaY / 500));
  changed();
}

/** @param {PointerEvent} event */
function press(event) {
  drag = {x: event.clientX, y: event.clientY, moved: false};
  surface?.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function move(event) {
  const at = locate(event);
  if (!drag || !at) return;
  const pixels = {x: drag.x - event.clientX, y: event.clientY - drag.y};
  if (drag.moved || Math.hypot(pixels.x, pixels.y) > 4) {
    drag = {x: event.clientX, y: event.clientY, moved: true};
    reframe((value, axis) => value + pixels[axis] * at.perPixel[axis]);
  }
}

/** @param {PointerEvent} event */
async function release(event) {
  const at = locate(event);
  const clicked = drag && !drag.moved;
  drag = undefined;
  if (!clicked || !at) return changed();
  /** @param {'x' | 'y'} axis */
  const target = axis => {
    const range = drawn?.bins[axis];
    const bin = range ? (range.to - range.from) / range.bins : 0;
    return {field: fields[axis], at: at[axis], reach: Math.max(bin, REACH_PIXELS * at.perPixel[axis])};
  };
  try {
    const search = {terms: session.terms};
    const {nearest} = await look({nearest: {search, x: target('x'), y: target('y'), colour: fields.colour}}, false);
    if (typeof nearest === 'string' && nearest !== 'none') selectEntity(nearest);
  } catch (error) {
    notify(error);
  }
}
