// The tables that hold the entities, and their bytes.

import {figure, h, meter, patch} from './dom.js';
import {bytes, colourOf, count} from './format.js';
import {listEntities} from './session.js';

/** @import {Overview, Storage, View} from './types.js' */

const MOST_ROWS = 500;

/** @type {View} */
export const memory = {
  title: 'Memory',
  searches: false,
  ask: () => ({}),
  draw(root, {overview, control}) {
    const tables = [...overview.archetypes, ...overview.sparse].filter(table => table.bytes > 0).sort((a, b) => b.bytes - a.bytes);
    const inTables = tables.reduce((sum, table) => sum + table.bytes, 0);
    patch(root,
      h('div', {class: 'card'}, h('div', {class: 'figures'},
        figure(bytes(overview.offHeapBytes), 'off the heap, in use or pooled'),
        figure(bytes(inTables), 'in the tables below'),
        figure(bytes(overview.scratchBytes), 'scratch'),
        control.editable && figure(count(control.checkpoints.length), 'copies kept for rewinding'),
        figure(count(overview.archetypes.length), 'archetypes'),
        figure(count(overview.types.length), 'component types'))),
      h('div', {class: 'scroll'}, h('table', {},
        h('thead', {}, h('tr', {}, h('th', {}, 'Components'), h('th', {style: 'width: 24%'}),
          ['Memory', 'Entities', 'Bytes each', ''].map(text => h('th', {class: 'number'}, text)))),
        h('tbody', {}, tables.slice(0, MOST_ROWS).map(table => row(table, table.bytes / inTables, overview)))),
      tables.length > MOST_ROWS && h('p', {class: 'empty'}, `and ${count(tables.length - MOST_ROWS)} smaller ones`)));
  },
};

/**
 * @param {Storage} table
 * @param {number} share
 * @param {Overview} overview
 */
function row(table, share, overview) {
  const names = overview.types.map(type => type.name);
  const isSparse = overview.sparse.includes(table);
  // An archetype's entities are those with its components and no others, sparse ones aside.
  const others = () => isSparse ? [] : overview.archetypes
    .filter(other => other.entities && table.components.every(name => other.components.includes(name)))
    .flatMap(other => other.components).filter(name => !table.components.includes(name));
  const list = () => listEntities([
    ...table.components.map(subject => ({subject, test: 'with', value: ''})),
    ...[...new Set(others())].map(subject => ({subject, test: 'without', value: ''})),
  ]);
  return h('tr', {},
    h('td', {}, h('div', {class: 'row'},
      table.components.map(name => h('span', {class: 'chip', style: `color: ${colourOf(names.indexOf(name))}`}, name)),
      h('span', {class: 'dim'}, isSparse ? 'sparse' : !table.components.length && 'no components'))),
    h('td', {}, meter(share, colourOf(0))),
    [bytes(table.bytes), count(table.entities), table.entities ? count(Math.round(table.bytes / table.entities)) : '–']
      .map(text => h('td', {class: 'number'}, text)),
    h('td', {class: 'number'}, h('button', {onclick: list}, 'List')));
}
