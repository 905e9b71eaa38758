// One field's histogram, and its course over the time that this view has been open.

import {figure, h, patch, swatch} from './dom.js';
import {colourOf, count, number} from './format.js';
import {beginPlot, fieldSelect, plottable} from './plot.js';
import {changed, fieldOf, selectedValue, session} from './session.js';

/** @import {Histogram, View} from './types.js' */
/** @typedef {{step: number, least: number, mean: number, greatest: number, entity: string, selected: number}} Sample */

const BINS = 80;
const MOST_SAMPLES = 1200;
const [MEAN, SELECTED, BAND] = [colourOf(0), colourOf(1), `${colourOf(0)}26`];

let field = '';
/** @type {Sample[]} */
let samples = [];
let sampledQuestion = '';

/** @type {View} */
export const charts = {
  title: 'Charts',
  searches: true,
  ask: () => field ? {histogram: {search: {terms: session.terms}, field, bins: BINS}} : {},
  draw(root, reply) {
    if (!fieldOf(field)) field = plottable().at(0)?.key ?? '';
    const chooser = fieldSelect('Field', field, key => {
      field = key;
      changed();
    });
    const {histogram} = reply;
    if (!histogram || 'error' in histogram) {
      patch(root, h('div', {class: 'row'}, chooser),
        h('p', {class: 'empty'}, histogram?.error ?? (!field && 'No component has a field to plot.')));
      return;
    }
    const {least, mean, greatest} = histogram;
    const question = JSON.stringify([field, session.terms]);
    // A host that runs only fixed steps counts no frames, and one without fixed steps counts only frames.
    const step = reply.overview.frames || reply.overview.steps;
    // After a rewind, the later samples are of a future that may not come.
    samples = samples.filter(sample => question === sampledQuestion && sample.step < step).slice(1 - MOST_SAMPLES);
    sampledQuestion = question;
    if (histogram.count) {
      samples.push({step, least, mean, greatest, entity: session.selected, selected: selectedValue(reply, field)});
    }
    patch(root,
      h('div', {class: 'row'}, chooser, h('span', {class: 'spacer'}), h('div', {class: 'figures'},
        figure(count(histogram.count), 'values'), histogram.others > 0 && figure(count(histogram.others), 'not finite'),
        histogram.count > 0 && [figure(number(least), 'least'), figure(number(mean), 'mean'), figure(number(greatest), 'greatest')])),
      h('div', {class: 'card fill'}, h('h2', {}, 'Histogram'), h('div', {class: 'plot'}, h('canvas'))),
      h('div', {class: 'card fill'},
        h('div', {class: 'row'}, h('h2', {class: 'spacer'}, reply.overview.frames ? 'By frame' : 'By step'),
          h('span', {}, swatch(MEAN), 'mean'), h('span', {}, swatch(BAND), 'least to greatest'),
          session.selected && h('span', {}, swatch(SELECTED), session.selected)),
        h('div', {class: 'plot'}, h('canvas'))));
    const [upper, lower] = root.querySelectorAll('canvas');
    paintBars(upper, histogram, selectedValue(reply, field));
    paintSeries(lower);
  },
};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Histogram} histogram
 * @param {number} selected
 */
function paintBars(canvas, {range, counts}, selected) {
  const choices = fieldOf(field)?.choices ?? [];
  const {pen, x, y, width, height} = beginPlot(canvas, range, {from: 0, to: Math.max(1, ...counts) * 1.05}, choices);
  const fade = pen.createLinearGradient(0, 0, 0, height);
  fade.addColorStop(0, MEAN);
  fade.addColorStop(1, '#3a5ccc');
  const each = width / range.bins;
  counts.forEach((value, bin) => {
    pen.fillStyle = choices.length ? colourOf(bin) : fade;
    const tall = value && Math.max(1, height - y(value));
    pen.fillRect((bin + 0.08) * each, height - tall, 0.84 * each, tall);
  });
  pen.fillStyle = SELECTED;
  pen.fillRect(x(selected) - 1, 0, 2, height);
}

/** @param {HTMLCanvasElement} canvas */
function paintSeries(canvas) {
  const from = Math.min(...samples.map(sample => sample.least));
  const to = Math.max(...samples.map(sample => sample.greatest));
  const margin = (to - from) / 20 || 0.5;
  const first = samples.at(0)?.step ?? 0;
  const {pen, x, y} = beginPlot(canvas,
    {from: first, to: Math.max(first + 10, samples.at(-1)?.step ?? 0)}, {from: from - margin, to: to + margin});
  /** @param {[number, number][]} points of which those with NaN are left out */
  const trace = points => {
    pen.beginPath();
    for (const [step, value] of points) pen.lineTo(x(step), y(value));
  };
  /** @type {(value: (sample: Sample) => number) => [number, number][]} */
  const course = value => samples.map(sample => [sample.step, value(sample)]);
  trace([...course(sample => sample.least), ...course(sample => sample.greatest).reverse()]);
  Object.assign(pen, {fillStyle: BAND, lineWidth: 2, lineJoin: 'round'}).fill();
  trace(course(sample => sample.mean));
  Object.assign(pen, {strokeStyle: MEAN}).stroke();
  trace(course(sample => sample.entity === session.selected ? sample.selected : NaN));
  Object.assign(pen, {strokeStyle: SELECTED}).stroke();
}
