// Builds elements, and patches them into the page. A string only ever becomes a text node or an attribute's value.

/** @typedef {Node | string | false | undefined} Child */

const HANDLERS = /** @type {const} */ ([
  'onclick', 'oninput', 'onchange', 'onkeydown', 'onblur', 'onwheel', 'onpointerdown', 'onpointermove', 'onpointerup',
]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | ((event: never) => void)>} attributes and handlers
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') Object.assign(element, {[name]: value});
    else if (name === 'style') element.style.cssText = String(value);
    else if (value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * Makes a parent's children equal to new ones, keeping the old elements where it can, so that a refresh disturbs no
 * click, focus, selection or open list.
 * @param {HTMLElement} parent
 * @param {...(Child | Child[])} children
 */
export function patch(parent, ...children) {
  const wanted = present(children).map(child => typeof child === 'string' ? new Text(child) : child);
  wanted.forEach((node, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(node);
    else if (old instanceof Text && node instanceof Text) old.data = node.data;
    else if (old instanceof HTMLElement && node instanceof HTMLElement && isSame(old, node)) update(old, node);
    else old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Event} event of an input or a list */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/**
 * @param {string} label
 * @param {[string, string][]} options each a value and its text
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function select(label, options, chosen, choose) {
  return h('select', {'aria-label': label, onchange: (/** @type {Event} */ event) => choose(valueOf(event))},
    options.map(([value, text]) => h('option', {value, selected: value === chosen}, text)));
}

/**
 * @param {string} value
 * @param {string} label
 */
export function figure(value, label) {
  return h('div', {class: 'figure'}, h('b', {}, value), h('span', {}, label));
}

/**
 * @param {number} share
 * @param {string} colour
 */
export function meter(share, colour) {
  return h('div', {class: 'meter'}, h('div', {style: `width: ${100 * (share || 0)}%; background: ${colour}`}));
}

/** @param {string} colour */
export function swatch(colour) {
  return h('span', {class: 'swatch', style: `background: ${colour}`});
}

/** @param {(Child | Child[])[]} children */
function present(children) {
  return children.flat().filter(child => child !== false && child !== undefined);
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} wanted
 */
function isSame(old, wanted) {
  return old.tagName === wanted.tagName && old.dataset.key === wanted.dataset.key;
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} wanted
 */
function update(old, wanted) {
  for (const name of HANDLERS) Object.assign(old, {[name]: wanted[name]});
  // A canvas's size belongs to whoever paints it, and an open list to its user.
  if (old instanceof HTMLCanvasElement || old.matches('select:is(:open)')) return;
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (name === 'style') old.style.cssText = value ?? '';
    else if (value === null) old.removeAttribute(name);
    else if (name !== 'value' || !isInUse(old)) old.setAttribute(name, value);
  }
  const value = 'value' in wanted && wanted.value;
  patch(old, [...wanted.childNodes]);
  if ((old instanceof HTMLInputElement || old instanceof HTMLSelectElement) && !isInUse(old)) old.value = String(value);
}

/** @param {HTMLElement} element */
function isInUse(element) {
  return element instanceof HTMLInputElement && element.matches(element.type === 'range' ? ':active' : ':focus');
}
