// Asks the server for the open view, draws it, and waits for as long as the server says.

import {charts} from './charts.js';
import {byId, figure, h, patch} from './dom.js';
import {drawEntity} from './entity.js';
import {bytes, count, duration} from './format.js';
import {machines} from './machines.js';
import {map} from './map.js';
import {memory} from './memory.js';
import {drawSearch} from './search.js';
import {changed, look, notify, session} from './session.js';
import {systems} from './systems.js';
import {table} from './table.js';
import {drawTransport} from './transport.js';

/** @import {Reply, View} from './types.js' */

const VIEWS = [map, table, charts, systems, memory, machines];
const RETRY_MILLISECONDS = 1000;

/** @param {View} view */
function anchorOf(view) {
  return `#${view.title.toLowerCase()}`;
}

/**
 * @param {View} view
 * @param {Reply} reply
 */
function draw(view, reply) {
  const {overview} = reply;
  const known = session.fields.length;
  session.fields = overview.types.flatMap(type => type.fields);
  session.editable = reply.control.editable;
  patch(byId('vitals'),
    figure(count(overview.entities), 'entities'),
    figure(overview.frame.last ? duration(overview.frame.last) : '–', 'frame time'),
    figure(bytes(overview.offHeapBytes), 'off the heap'));
  byId('search').hidden = !view.searches;
  drawSearch(byId('search'), overview);
  drawEntity(byId('entity'), reply);
  drawTransport(byId('transport'), reply);
  const root = byId('view');
  const opened = root.dataset.title !== view.title;
  if (opened) root.replaceChildren();
  root.dataset.title = view.title;
  view.draw(root, reply);
  // Only now does a view know its size and the fields.
  if (opened || known !== session.fields.length) changed();
}

addEventListener('hashchange', changed);
addEventListener('resize', changed);
document.addEventListener('visibilitychange', changed);

for (let drawn = -1, failed = false; ;) {
  const view = VIEWS.find(each => anchorOf(each) === location.hash) ?? map;
  patch(byId('tabs'), VIEWS.map(each => h('a', {href: anchorOf(each), 'aria-current': each === view && 'page'}, each.title)));
  const asked = session.changes;
  let wait = RETRY_MILLISECONDS;
  if (!document.hidden) {
    try {
      const entity = session.selected ? {entity: {entity: session.selected}} : {};
      const reply = await look({overview: {}, ...entity, ...view.ask()}, asked === drawn);
      if (failed) notify('');
      failed = false;
      if (asked === session.changes) draw(view, reply);
      drawn = asked;
      wait = reply.wait;
    } catch (error) {
      failed = true;
      notify(error);
    }
  }
  if (asked === session.changes) {
    await new Promise(resolve => {
      session.wake = () => resolve(undefined);
      setTimeout(resolve, wait);
    });
  }
}
