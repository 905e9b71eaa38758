// The panel that watches and edits one entity.

import {h, patch, select, valueOf} from './dom.js';
import {count, fieldName} from './format.js';
import {command, fieldOf, listEntities, selectEntity, session} from './session.js';

/** @import {Entity, Neighbours, Reply, Value} from './types.js' */

/**
 * @param {HTMLElement} root
 * @param {Reply} reply
 */
export function drawEntity(root, {entity}) {
  root.hidden = !entity;
  if (!entity) return;
  patch(root,
    h('div', {class: 'row'},
      h('span', {class: 'title spacer'}, 'error' in entity ? 'Entity' : entity.entity),
      h('button', {'aria-label': 'Deselect', onclick: () => selectEntity('')}, '×')),
    'error' in entity ? h('p', {class: 'error'}, entity.error) : sections(entity));
}

/** @param {Entity} entity */
function sections({entity, alive, components, stacks, neighbours}) {
  if (!alive) return [h('p', {class: 'dim'}, 'This entity is not alive.')];
  return [
    ...components.map(({name, values}) => h('section', {'data-key': `${entity} ${name}`},
      h('h3', {}, name, !values.length && h('span', {class: 'dim'}, ' · tag')),
      values.map(value => h('div', {class: 'value'},
        h('span', {class: 'dim'}, value.field.slice(name.length + 1)), editor(entity, value))))),
    ...stacks.map(({machine, states}) => h('section', {}, h('h3', {}, machine, h('span', {class: 'dim'}, ' · stack')),
      h('div', {class: 'row'}, states.map((state, i) => h('span', {class: i + 1 < states.length ? 'chip' : 'chip warm'}, state))))),
    ...neighbours.map(each => others(entity, each)),
  ];
}

/**
 * @param {string} entity
 * @param {Value} value
 */
function editor(entity, {field, text, editable}) {
  const {type, choices = []} = fieldOf(field) ?? {};
  const target = type === 'Entity' && text !== 'none' && handle(text);
  if (!editable || !session.editable) return target || h('span', {class: 'mono'}, text);
  /** @param {string} value */
  const send = value => command('edit', {entity, field, value});
  if (choices.length) return select(fieldName(field), choices.map(choice => [choice, choice]), text, send);
  return h('div', {}, h('input', {
    'aria-label': fieldName(field), value: text, spellcheck: 'false', title: 'Enter sets it, and Escape leaves it',
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === 'Enter') send(valueOf(event));
      if (event.key === 'Enter' || event.key === 'Escape') /** @type {HTMLElement} */ (event.target).blur();
    },
  }), target);
}

/**
 * @param {string} entity
 * @param {Neighbours} neighbours
 */
function others(entity, {name, isLink, direction, count: all, first}) {
  const title = !isLink && name === 'parent' ? (direction === 'to' ? 'Parent' : 'Children') : `${name} ${direction}`;
  const list = () => listEntities([{subject: name, test: isLink ? 'linked' : 'related', value: entity}]);
  return h('section', {},
    h('div', {class: 'row'}, h('h3', {class: 'spacer'}, title, all > 1 && h('span', {class: 'dim'}, ` · ${count(all)}`)),
      direction !== 'to' && h('button', {onclick: list}, 'List')),
    h('div', {class: 'row'},
      first.map(other => h('span', {}, handle(other.entity), other.record && h('span', {class: 'dim'}, ` ${other.record}`))),
      all > first.length && h('span', {class: 'dim'}, `and ${count(all - first.length)} more`)));
}

/** @param {string} entity */
function handle(entity) {
  return h('button', {class: 'handle', onclick: () => selectEntity(entity)}, entity);
}
