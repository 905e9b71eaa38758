// The bar that builds the query.

import {h, patch, select, valueOf} from './dom.js';
import {fieldName} from './format.js';
import {changed, fieldOf, selectEntity, session} from './session.js';

/** @import {Overview, Term} from './types.js' */

/** @type {Record<string, string>} */
const SIGNS = {'!=': '≠', '<=': '≤', '>=': '≥'};

/** The term that is being built. Its subject starts with its kind, since a component's name may look like a field's. */
const draft = {subject: '', test: '', value: ''};

/**
 * @param {HTMLElement} root
 * @param {Overview} overview
 */
export function drawSearch(root, overview) {
  const [kind, name] = draft.subject.split(/:(.*)/s);
  const field = kind === 'field' ? fieldOf(name) : undefined;
  const tests = kind === 'type' ? ['with', 'without']
    : kind === 'tree' ? ['root', 'parent']
      : field?.choices.length ? ['=', '!=']
        : field?.ordered ? ['=', '!=', '<', '<=', '>', '>='] : ['contains', '=', '!='];
  if (!tests.includes(draft.test)) draft.test = tests[0];
  if (field?.choices.length && !field.choices.includes(draft.value)) draft.value = field.choices[0];

  /** @param {Partial<Term>} change */
  const edit = change => {
    Object.assign(draft, change);
    drawSearch(root, overview);
  };
  /** @param {Term[]} terms */
  const search = terms => {
    session.terms = terms;
    edit({subject: '', value: ''});
    changed();
  };
  const add = () => search([...session.terms, {subject: name, test: draft.test, value: draft.value}]);

  /** @type {[string, string][]} */
  const subjects = [['', 'Add a filter…'], ['tree:', 'Place in the hierarchy']];
  for (const type of overview.types) {
    subjects.push([`type:${type.name}`, type.name]);
    for (const {key} of type.fields) subjects.push([`field:${key}`, `\u2003${fieldName(key)}`]);
  }
  patch(root,
    h('span', {class: 'row'},
      select('Filter', subjects, draft.subject, subject => edit({subject, test: '', value: ''})),
      kind && select('Test', tests.map(test => [test, SIGNS[test] ?? test]), draft.test, test => edit({test})),
      field && (field.choices.length
        ? select('Value', field.choices.map(choice => [choice, choice]), draft.value, value => edit({value}))
        : h('input', {
          'aria-label': 'Value', placeholder: field.type, size: 12, value: draft.value,
          oninput: (/** @type {Event} */ event) => { draft.value = valueOf(event); },
          onkeydown: (/** @type {KeyboardEvent} */ event) => { if (event.key === 'Enter') add(); },
        })),
      kind && h('button', {class: 'primary', onclick: add}, 'Add')),
    h('span', {class: 'row spacer'}, session.terms.map(term => h('span', {class: 'chip term'}, describe(term),
      h('button', {
        class: 'bare', 'aria-label': `Remove ${describe(term)}`,
        onclick: () => search(session.terms.filter(other => other !== term)),
      }, '×')))),
    h('input', {
      'aria-label': 'Go to entity', placeholder: 'Go to 7v1', size: 11,
      onkeydown: (/** @type {KeyboardEvent} */ event) => { if (event.key === 'Enter') selectEntity(valueOf(event)); },
    }));
}

/** @param {Term} term */
function describe({subject, test, value}) {
  switch (test) {
    case 'with': case 'without': return `${test} ${subject}`;
    case 'root': return 'has no parent';
    case 'parent': return 'has children';
    case 'related': case 'linked': return `${subject} → ${value}`;
    default: return `${fieldName(subject)} ${SIGNS[test] ?? test} ${value}`;
  }
}
