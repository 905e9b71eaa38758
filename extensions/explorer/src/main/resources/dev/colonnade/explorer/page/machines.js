// World states with their values, and entities' states with their counts.

import {h, meter, patch} from './dom.js';
import {colourOf, count, fieldName} from './format.js';
import {command, listEntities, session} from './session.js';

/** @import {Census, View, WorldState} from './types.js' */

/** @type {View} */
export const machines = {
  title: 'States',
  searches: false,
  ask: () => ({machines: {}}),
  draw(root, {machines: all}) {
    if (!all || 'error' in all) {
      patch(root, h('p', {class: 'empty error'}, all?.error));
      return;
    }
    /** @type {(title: string, cards: HTMLElement[]) => HTMLElement[]} */
    const section = (title, cards) => cards.length ? [h('h2', {}, title), h('div', {class: 'cards'}, cards)] : [];
    const sections = [
      ...section('World states', all.worldStates.map(worldState)),
      ...section('State components and enum fields', all.fields.map(each => census(each, true))),
      ...section('Pushdown stacks, by their top', all.pushdowns.map(each => census(each, false))),
    ];
    patch(root, sections, !sections.length && h('p', {class: 'empty'}, 'This world has no state machine and no enum field.'));
  },
};

/** @param {WorldState} machine */
function worldState({name, active, variants}) {
  return h('div', {class: 'card'},
    h('h3', {}, name, !active && h('span', {class: 'dim'}, ' · inactive')),
    h('div', {class: 'row'}, variants.map(({name: text, current, requested, allowed}, variant) => h('button', {
      class: `variant ${current ? 'current' : requested ? 'requested' : ''}`,
      'aria-current': current && 'true',
      title: requested ? 'Requested for the next frame' : '',
      disabled: !session.editable || !(allowed || current),
      onclick: () => command('state', {machine: name, variant}),
    }, text))));
}

/**
 * @param {Census} machine
 * @param {boolean} isField
 */
function census({name, variants, counts}, isField) {
  const total = counts.reduce((sum, each) => sum + each, 0);
  return h('div', {class: 'card'},
    h('h3', {}, isField ? fieldName(name) : name, h('span', {class: 'dim'}, ` · ${count(total)}`)),
    h('div', {class: 'census'}, variants.flatMap((value, i) => [
      h('span', {}, isField
        ? h('button', {class: 'handle', onclick: () => listEntities([{subject: name, test: '=', value}])}, value)
        : value),
      meter(counts[i] / total, colourOf(i)),
      h('span', {class: 'number'}, count(counts[i])),
    ])));
}
