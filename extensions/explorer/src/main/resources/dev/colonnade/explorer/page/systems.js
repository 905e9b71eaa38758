// The last timed frame, thread by thread, and how each system runs.

import {h, meter, patch, swatch} from './dom.js';
import {colourOf, duration} from './format.js';
import {command, session} from './session.js';

/** @import {Overview, Span, System, View} from './types.js' */

/** A thread keeps its lane through the frames that it sits out, so that the page does not jump. */
let lanes = 1;

/** @type {View} */
export const systems = {
  title: 'Systems',
  searches: false,
  ask: () => ({}),
  draw(root, {overview}) {
    const slowest = Math.max(...overview.systems.map(system => system.timing.last));
    patch(root,
      h('div', {class: 'card'}, h('h2', {}, 'The last timed frame'), timeline(overview)),
      overview.groups.length > 0 && h('div', {class: 'row'}, h('h2', {}, 'Groups'), overview.groups.map(({name, enabled}) =>
        h('button', {
          class: enabled ? 'variant current' : 'variant', role: 'switch', 'aria-checked': String(enabled),
          disabled: !session.editable, onclick: () => command('group', {group: name, enabled: !enabled}),
        }, name))),
      h('div', {class: 'scroll'}, h('table', {},
        h('thead', {}, h('tr', {}, ['System', 'Phase', ''].map(text => h('th', {}, text)),
          ['Last', 'Mean', 'Longest'].map(text => h('th', {class: 'number'}, text)), h('th', {colspan: 2}, 'How it runs'))),
        h('tbody', {}, overview.systems.map((system, i) => row(system, colourOf(i), slowest))))));
  },
};

/**
 * @param {System} system
 * @param {string} colour
 * @param {number} slowest
 */
function row({name, phase, groups, enabled, simd, explanation, timing}, colour, slowest) {
  return h('tr', {class: !enabled && 'off'},
    h('td', {}, h('b', {class: 'name'}, swatch(colour), name), groups.length > 0 && h('div', {class: 'dim'}, groups.join(', '))),
    h('td', {class: 'dim'}, phase),
    h('td', {}, meter(timing.last / slowest, colour)),
    [timing.last, timing.mean, timing.max].map(nanos => h('td', {class: 'number'}, duration(nanos))),
    h('td', {}, h('span', {class: simd ? 'chip good' : 'chip dim'}, simd ? 'SIMD' : 'scalar')),
    h('td', {class: 'why'}, explanation));
}

/** @param {Overview} overview */
function timeline({timeline: spans, systems: all, frame}) {
  if (!spans.length) return [h('p', {class: 'dim'}, 'No system ran.')];
  lanes = spans.reduce((most, span) => Math.max(most, span.thread + 1), lanes);
  const threads = [...Array(lanes).keys()];
  const colours = new Map(all.map((system, i) => [system.name, colourOf(i)]));
  return [
    ...threads.map(thread => h('div', {class: 'lane'},
      h('span', {class: 'dim'}, thread ? `worker ${thread}` : 'caller'),
      h('div', {class: 'track'}, sideBySide(spans.filter(span => span.thread === thread)).map(({system, start, end, busy}) =>
        h('div', {
          title: `${system}: ${duration(busy)}`,
          style: `left: ${100 * start / frame.last}%; width: ${100 * (end - start) / frame.last}%;`
            + ` background: ${colours.get(system) ?? 'gray'}`,
        }, system))))),
    h('div', {class: 'lane'}, h('span'), h('div', {class: 'ticks dim'},
      [0, 1, 2, 3, 4].map(quarter => h('span', {}, quarter ? duration(frame.last * quarter / 4) : '0')))),
  ];
}

/**
 * Fused systems take turns chunk by chunk, so their spans overlap. Each gets its share of their common stretch.
 * @param {Span[]} spans of one thread, in order of starting
 */
function sideBySide(spans) {
  /** @type {{start: number, end: number, busy: number, members: Span[]}[]} */
  const stretches = [];
  for (const span of spans) {
    const last = stretches.at(-1);
    if (last && span.start < last.end) {
      last.end = Math.max(last.end, span.end);
      last.busy += span.busy;
      last.members.push(span);
    } else {
      stretches.push({...span, members: [span]});
    }
  }
  return stretches.flatMap(({start, end, busy, members}) => {
    let at = start;
    return members.map(span => ({...span, start: at, end: at += (end - start) * span.busy / (busy || 1)}));
  });
}
