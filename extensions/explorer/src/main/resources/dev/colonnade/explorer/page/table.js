// The matches, a page at a time.

import {h, patch, valueOf} from './dom.js';
import {count, fieldName} from './format.js';
import {changed, fieldOf, selectEntity, session} from './session.js';

/** @import {Table, View} from './types.js' */

const SIZE = 50;
const order = {sortBy: '', descending: false, offset: 0};
let pagedTerms = session.terms;

/** @type {View} */
export const table = {
  title: 'Entities',
  searches: true,
  ask() {
    if (pagedTerms !== session.terms) Object.assign(order, {offset: 0, sortBy: ''});
    pagedTerms = session.terms;
    return {table: {search: {terms: session.terms}, ...order, size: SIZE}};
  },
  draw(root, {table: page}) {
    if (!page || 'error' in page) {
      patch(root, h('p', {class: 'empty error'}, page?.error));
      return;
    }
    const last = Math.max(0, Math.ceil(page.total / SIZE) - 1);
    if (order.offset > last * SIZE) turnTo(last);
    patch(root, h('div', {class: 'scroll'}, rows(page), !page.total && h('p', {class: 'empty'}, 'No entity matches.')),
      pager(page, last));
  },
};

/** @param {Table} page */
function rows(page) {
  const keys = session.fields.map(field => field.key)
    .filter(key => key === order.sortBy || page.rows.some(row => key in row.values));
  const hasTags = page.rows.some(row => row.tags.length);
  return h('table', {class: 'entities'},
    h('thead', {}, h('tr', {}, h('th', {}, 'Entity'), keys.map(heading), hasTags && h('th', {}, 'Tags'))),
    h('tbody', {}, page.rows.map(row => h('tr',
      {class: row.entity === session.selected && 'selected', onclick: () => selectEntity(row.entity)},
      h('td', {}, h('button', {class: 'handle'}, row.entity)),
      keys.map(key => h('td', {class: `mono ${alignment(key)}`, title: row.values[key] ?? ''}, row.values[key])),
      hasTags && h('td', {}, row.tags.map(tag => h('span', {class: 'chip'}, tag)))))));
}

/** @param {string} key */
function alignment(key) {
  const field = fieldOf(key);
  return field?.ordered && !field.choices.length ? 'number' : '';
}

/** @param {string} key */
function heading(key) {
  const sorted = key === order.sortBy;
  const sort = () => {
    Object.assign(order, {sortBy: sorted && order.descending ? '' : key, descending: sorted, offset: 0});
    changed();
  };
  return h('th', {class: alignment(key), 'aria-sort': sorted && (order.descending ? 'descending' : 'ascending')},
    h('button', {class: 'bare', title: fieldName(key), disabled: !fieldOf(key)?.ordered, onclick: sort},
      fieldName(key), sorted && (order.descending ? ' ↓' : ' ↑')));
}

/**
 * @param {Table} page
 * @param {number} last
 */
function pager(page, last) {
  const at = order.offset / SIZE;
  /** @type {(label: string, to: number) => HTMLElement} */
  const button = (label, to) => h('button', {disabled: to === at || to < 0 || to > last, onclick: () => turnTo(to)}, label);
  return h('div', {class: 'row'},
    h('span', {class: 'dim spacer'},
      `${count(Math.min(order.offset + 1, page.total))}–${count(order.offset + page.rows.length)} of ${count(page.total)}`),
    button('First', 0), button('Previous', at - 1),
    h('input', {
      'aria-label': 'Page', size: 6, value: at + 1,
      onchange: (/** @type {Event} */ event) =>
        turnTo(Math.max(0, Math.min(last, (parseInt(valueOf(event).replaceAll(',', '')) || 1) - 1))),
    }),
    h('span', {class: 'dim'}, `of ${count(last + 1)}`),
    button('Next', at + 1), button('Last', last));
}

/** @param {number} page */
function turnTo(page) {
  order.offset = page * SIZE;
  changed();
}
