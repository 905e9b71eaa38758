// Drives the page in headless Chromium, as a user would. .ci/check-explorer runs it, and sets these variables:
// CHROMIUM, the browser; CLASSPATH, with Galaxy; and SCREENSHOTS, a folder for a picture of each view.

import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {createInterface} from 'node:readline';
import {after, test} from 'node:test';
import {chromium} from 'playwright-core';

const host = spawn('java', ['--add-modules=jdk.incubator.vector', 'dev.colonnade.explorer.Galaxy'], {stdio: ['pipe', 'pipe', 'inherit']});
const {value: address} = await createInterface(host.stdout)[Symbol.asyncIterator]().next();
assert.ok(address, 'Galaxy ended without printing an address');
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
const page = await browser.newPage({viewport: {width: 1366, height: 768}});
page.setDefaultTimeout(60_000);

/** @type {string[]} */
const faults = [];
page.on('pageerror', error => faults.push(String(error)));
page.on('dialog', dialog => faults.push(`a dialog says ${dialog.message()}`));
page.on('request', request => request.url().startsWith(address) || faults.push(`the page asked for ${request.url()}`));
page.on('console', message => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));

after(async () => {
  host.stdin.end();
  await browser.close();
});

/** @param {string} name */
const press = name => page.getByRole('button', {name, exact: true}).click();
/** @param {string} name */
const open = name => page.getByRole('link', {name}).click();
/** @param {string | RegExp} text */
const see = text => page.getByText(text).first().waitFor();
/** @param {string} name */
const photograph = name => page.screenshot({path: `${process.env.SCREENSHOTS}/${name}.png`});
/** @type {(field: string, value: string | number) => Promise<void>} */
const seeValue = (field, value) => page.locator(`#entity input[aria-label="${field}"][value="${value}"]`).waitFor();

/** @type {(label: string, text: string) => Promise<void>} */
async function enter(label, text) {
  await page.getByLabel(label, {exact: true}).fill(text);
  await page.keyboard.press('Enter');
}

test('the map draws a million entities, and a click selects one', async () => {
  await page.goto(address);
  await see(/of 1,000,000 in view/);
  await page.getByLabel('Colour').selectOption('Light/heat');
  await page.getByLabel('Map', {exact: true}).click();
  await page.locator('#entity').getByText('Orbit').waitFor();
  await page.waitForResponse(response => response.request().postData()?.includes('"refresh":true') ?? false);
  await photograph('map');
});

test('the table sorts and pages through them', async () => {
  await open('Entities');
  await see('1–50 of 1,000,004');
  await press('Light.catalogue');
  await press('Light.catalogue ↑');
  await see('999999v1');
  await enter('Page', '10001');
  await see('500,001–500,050 of 1,000,000');
  assert.equal(await page.locator('tbody .handle').first().textContent(), '499999v1');
  await photograph('entities');
});

test('one entity is found and edited, through its validator', async () => {
  await page.getByLabel('Filter').selectOption('field:Light/catalogue');
  await enter('Value', '765432');
  await see('1–1 of 1');
  await press('765432v1');
  await seeValue('Light.catalogue', 765432);
  await enter('Light.heat', '-5');
  await page.getByRole('alert').getByText('is below absolute zero').waitFor();
  await enter('Light.heat', '1234.5');
  await page.getByRole('cell', {name: '1234.5'}).waitFor();
});

test('the world pauses, steps and scrubs back', async () => {
  await press('Pause');
  await see('Paused');
  const age = Number(await page.getByLabel('Age.frames', {exact: true}).inputValue());
  for (const steps of [1, 2]) {
    await press('Step');
    await seeValue('Age.frames', age + steps);
  }
  for (const [key, steps] of /** @type {const} */ ([['ArrowLeft', 1], ['ArrowLeft', 0], ['ArrowRight', 1]])) {
    await page.getByLabel('Checkpoint').press(key);
    await seeValue('Age.frames', age + steps);
  }
  await see(`frame ${(age + 1).toLocaleString('en')} ·`);
  await press('Resume');
  await see('Running');
  await press('Remove Light.catalogue = 765432');
});

test('the charts follow a field', async () => {
  await open('Charts');
  await page.getByLabel('Field').selectOption('Position/x');
  await page.locator('#view').getByText('1,000,000').waitFor();
  for (let samples = 0; samples < 6; samples++) await page.waitForResponse('**/look');
  await photograph('charts');
  await press('Deselect');
});

test('a system named </script> is shown as text, with the line that keeps it from SIMD', async () => {
  await open('Systems');
  const row = page.getByRole('row').filter({hasText: '</script>'});
  assert.match(await row.innerText(), /scalar[^]*not lifted: .*line \d+/);
  await page.getByRole('row').filter({hasText: 'orbit'}).getByText('SIMD', {exact: true}).waitFor();
  await page.locator('.track').getByText('orbit').first().waitFor();
  await photograph('systems');
  await page.getByRole('switch', {name: 'motion'}).click();
  await page.getByRole('switch', {name: 'motion', checked: false}).waitFor();
});

test('a state is requested, and states are counted', async () => {
  await open('States');
  await press('WINTER');
  await page.locator('[aria-current]').getByText('WINTER').waitFor();
  await see('180,000');
  await photograph('states');
});

test('an archetype leads to its entities, and those to their neighbours', async () => {
  await open('Memory');
  const ships = page.getByRole('row').filter({hasText: 'Ship'});
  await ships.waitFor();
  await photograph('memory');
  await ships.getByRole('button', {name: 'List'}).click();
  await page.getByRole('cell', {name: '<img src=x onerror=alert(1)>'}).click();
  await see('Children');
  await photograph('neighbours');
  await page.locator('#entity').getByRole('button', {name: '1000002v1'}).first().click();
  await seeValue('Name.text', 'escort 1');
});

test('the page broke no rule and loaded nothing from elsewhere', () => assert.deepEqual(faults, []));

test('a request without the token, or from another origin, is refused', async () => {
  const visitor = await browser.newPage();
  assert.equal((await visitor.goto(new URL(address).origin))?.status(), 403);

  const elsewhere = createServer((_, response) => response.end('another site')).listen(0, '127.0.0.1').unref();
  await once(elsewhere, 'listening');
  await visitor.goto(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (elsewhere.address()).port}`);
  /** @param {import('playwright-core').Page} from */
  const pause = from => from.evaluate(url => fetch(url, {
    method: 'POST', mode: 'no-cors', body: JSON.stringify({command: 'pause', arguments: {}}),
  }).then(() => {}, () => {}), `${address}control`);
  const isPaused = async () => (await (await page.request.post(`${address}look`, {data: {views: {}}})).json()).control.paused;
  await pause(visitor);
  assert.equal(await isPaused(), false);
  await pause(page);
  assert.equal(await isPaused(), true);
});
