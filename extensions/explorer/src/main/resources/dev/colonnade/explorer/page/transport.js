// The bar that pauses, steps and scrubs.

import {h, patch, valueOf} from './dom.js';
import {count} from './format.js';
import {command} from './session.js';

/** @import {Reply} from './types.js' */

/** Rewinds go one after another, so that the last place of a drag wins. */
let rewinds = Promise.resolve();
let wanted = 0;

/**
 * @param {HTMLElement} root
 * @param {Reply} reply
 */
export function drawTransport(root, {control: {editable, paused, checkpoints, current, problem}, overview}) {
  /** @param {Event} event */
  const scrub = event => {
    const checkpoint = wanted = checkpoints[Number(valueOf(event))].id;
    rewinds = rewinds.then(() => checkpoint === wanted ? command('rewind', {checkpoint}) : undefined);
  };
  patch(root,
    h('span', {class: paused ? 'chip warm' : 'chip good'}, paused ? 'Paused' : 'Running'),
    editable && [
      h('button', {class: 'primary', onclick: () => command(paused ? 'resume' : 'pause')}, paused ? 'Resume' : 'Pause'),
      h('button', {onclick: () => command('step')}, 'Step'),
    ],
    checkpoints.length
      ? [
        h('span', {class: 'dim'}, `frame ${count(checkpoints[0].frame)}`),
        h('input', {
          type: 'range', 'aria-label': 'Checkpoint', title: paused ? 'Drag to rewind' : 'Pause to rewind',
          max: checkpoints.length - 1, value: checkpoints.findIndex(each => each.id === current), disabled: !paused,
          oninput: scrub,
        }),
      ]
      : h('span', {class: 'dim spacer'}, problem ? `No rewinding: ${problem}` : !editable && 'Read-only'),
    h('span', {id: 'clock', class: 'mono'},
      `frame ${count(overview.frames)} · step ${count(overview.steps)} · ${overview.time.toFixed(2)} s`));
}
