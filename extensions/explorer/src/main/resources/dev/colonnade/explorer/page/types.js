// The shapes of the server's JSON, and of a view of the page. Only the type checker reads this file.

/**
 * @typedef {{subject: string, test: string, value: string}} Term
 * @typedef {{key: string, type: string, ordered: boolean, choices: string[]}} Field
 * @typedef {{last: number, mean: number, max: number}} Timing
 * @typedef {{components: string[], entities: number, bytes: number}} Storage
 * @typedef {{system: string, thread: number, start: number, end: number, busy: number}} Span
 * @typedef {{name: string, phase: string, groups: string[], enabled: boolean, simd: boolean, explanation: string,
 *   timing: Timing}} System
 * @typedef {{frames: number, steps: number, time: number, entities: number, offHeapBytes: number, scratchBytes: number,
 *   frame: Timing, types: {name: string, fields: Field[]}[], archetypes: Storage[], sparse: Storage[], systems: System[],
 *   timeline: Span[], groups: {name: string, enabled: boolean}[]}} Overview
 * @typedef {{editable: boolean, paused: boolean, checkpoints: {id: number, frame: number, time: number}[],
 *   current: number, problem: string}} Control
 * @typedef {{total: number, rows: {entity: string, tags: string[], values: Record<string, string>}[]}} Table
 * @typedef {{field: string, text: string, editable: boolean}} Value
 * @typedef {{name: string, isLink: boolean, direction: string, count: number,
 *   first: {entity: string, record: string}[]}} Neighbours
 * @typedef {{entity: string, alive: boolean, components: {name: string, values: Value[]}[],
 *   stacks: {machine: string, states: string[]}[], neighbours: Neighbours[]}} Entity
 * @typedef {{from: number, to: number, bins: number}} Range
 * @typedef {{x: Range, y: Range, density: string, shades: string, least: number, greatest: number, fullest: number,
 *   inside: number, total: number}} DensityMap
 * @typedef {{range: Range, counts: number[], count: number, others: number, least: number, mean: number,
 *   greatest: number}} Histogram
 * @typedef {{name: string, variants: string[], counts: number[]}} Census
 * @typedef {{name: string, active: boolean,
 *   variants: {name: string, current: boolean, requested: boolean, allowed: boolean}[]}} WorldState
 * @typedef {{worldStates: WorldState[], fields: Census[], pushdowns: Census[]}} Machines
 * @typedef {{error: string}} Refused
 * @typedef {{control: Control, overview: Overview, wait: number, table?: Table | Refused, entity?: Entity | Refused,
 *   map?: DensityMap | Refused, nearest?: string | Refused, histogram?: Histogram | Refused,
 *   machines?: Machines | Refused}} Reply
 */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {boolean} searches whether the query applies to it
 * @property {() => object} ask returns what it needs from the server
 * @property {(root: HTMLElement, reply: Reply) => void} draw
 */

export {};
