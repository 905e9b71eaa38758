// What the views share: the query, the selected entity, and the line to the server.

import {byId} from './dom.js';

/** @import {Field, Reply, Term} from './types.js' */

export const session = {
  /** @type {Term[]} */
  terms: [],
  selected: '',
  /** @type {Field[]} */
  fields: [],
  editable: false,
  /** Counts the user's changes, so that an answer to an older question is not drawn. */
  changes: 0,
  wake: () => {},
};

/** Asks the server again, at once. */
export function changed() {
  session.changes++;
  session.wake();
}

/** @param {string} entity or nothing */
export function selectEntity(entity) {
  session.selected = entity;
  changed();
}

/** @param {Term[]} terms */
export function listEntities(terms) {
  session.terms = terms;
  location.hash = 'entities';
  changed();
}

/** @param {string} key */
export function fieldOf(key) {
  return session.fields.find(field => field.key === key);
}

/**
 * Returns the selected entity's value of a field as the charts plot it, or NaN.
 * @param {Reply} reply
 * @param {string} key
 */
export function selectedValue({entity}, key) {
  if (!entity || 'error' in entity) return NaN;
  const text = entity.components.flatMap(component => component.values).find(value => value.field === key)?.text;
  const field = fieldOf(key);
  if (text === undefined || !field) return NaN;
  if (field.choices.length) return field.choices.indexOf(text);
  return field.type === 'char' ? text.charCodeAt(0) : parseFloat(text);
}

/**
 * @param {object} views
 * @param {boolean} refresh whether time, and not the user, asks
 * @returns {Promise<Reply>}
 */
export function look(views, refresh) {
  return post('look', {views, refresh});
}

/**
 * Sends a command, and shows why if it is refused.
 * @param {string} name
 * @param {object} parameters
 */
export async function command(name, parameters = {}) {
  try {
    await post('control', {command: name, arguments: parameters});
    notify('');
  } catch (error) {
    notify(error);
  }
  changed();
}

/** @param {unknown} problem or an empty text, to hide the notice */
export function notify(problem) {
  const notice = byId('notice');
  notice.textContent = problem instanceof Error ? problem.message : String(problem);
  notice.hidden = !problem;
  notice.onclick = () => notify('');
}

/**
 * @param {string} path
 * @param {object} request
 */
async function post(path, request) {
  const response = await fetch(path, {method: 'POST', body: JSON.stringify(request)}).catch(() => {
    throw new Error('The program does not answer. It may have ended.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
