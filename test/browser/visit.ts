import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { CLI } from '../hosts/daemon/daemon-process.ts';
import { launch } from './chromium.ts';

/** Longer than a refresh that gets no answer. */
export const SOON = { timeout: 40_000, interval: 200 };
export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

/** Returns `visit`. Its `problems` gathers console errors, which is where CSP violations show. */
export function withBrowser() {
  let browser = null;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());
  return async (url, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 1120, height: 600 }, ...options });
    onTestFinished(() => page.close());
    const requests = [];
    const problems = [];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(error.message));
    const response = await page.goto(url);
    const texts = (selector) => page.locator(selector).filter({ visible: true }).allInnerTexts();
    return { page, texts, requests, problems, headers: response?.headers(), status: response?.status() };
  };
}

/** How many elements have the colour that means that all is well. */
export function greens(page) {
  const count = () =>
    [...document.querySelectorAll('main *')].filter((element) => {
      const isGreen = ([r, g, b]) => g > r + 40 && g > b + 20;
      const { color } = getComputedStyle(element);
      const dot = getComputedStyle(element, '::before').backgroundColor;
      return [color, dot].some((one) => isGreen(one.match(/\d+/g).map(Number)));
    }).length;
  return page.evaluate(count);
}

/** Has the page renew itself now, and expects it to equal the daemon's answer, apart from which folds are open. */
export async function expectRefreshed(page) {
  const [shown, served] = await page.evaluate(async () => {
    const { parseFromString } = DOMParser.prototype;
    const answer = await new Promise((resolve) => {
      DOMParser.prototype.parseFromString = function (...args) {
        const parsed = parseFromString.apply(this, args);
        setTimeout(resolve, 0, parsed.getElementById('content').cloneNode(true));
        return parsed;
      };
      document.dispatchEvent(new Event('visibilitychange'));
    });
    DOMParser.prototype.parseFromString = parseFromString;
    return [document.getElementById('content').cloneNode(true), answer].map((content) => {
      for (const fold of content.querySelectorAll('details')) fold.open = false;
      // An element's attributes may be in any order.
      const lineOf = (node) => node.data ?? [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort();
      const treeOf = (node) => [node.nodeName, lineOf(node), ...[...node.childNodes].map(treeOf)];
      return JSON.stringify(treeOf(content), null, 1);
    });
  });
  expect(shown).toBe(served);
}

/** Wide and at 320 px, light and dark, with every fold open. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  await page.evaluate(() => {
    for (const fold of document.querySelectorAll('details')) fold.open = true;
  });
  expect(await page.locator('body [title], body title').count()).toBe(0);
  const ids = await page.evaluate(() => [...document.querySelectorAll('[id]')].map(({ id }) => id));
  expect(ids.filter((id, at) => ids.indexOf(id) !== at)).toEqual([]);
  const size = page.viewportSize();
  for (const [width, colorScheme] of [
    [320, 'dark'],
    [size.width, 'light'],
  ]) {
    await page.setViewportSize({ ...size, width });
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run({ rules: { 'target-size': { enabled: true } } }));
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    expect(await page.evaluate(misfits)).toEqual([]);
  }
}

/** Text that leaves the window, or lies over other text. */
function misfits() {
  const boxes = [];
  const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const range = new Range();
    range.selectNodeContents(node);
    if (node.data.trim()) boxes.push(...[...range.getClientRects()].map((box) => ({ box, text: node.data })));
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
  return boxes
    .filter((one) => one.box.right > innerWidth || boxes.some((other) => other !== one && overlap(one.box, other.box)))
    .map(({ text }) => text);
}

/** Saves pictures, wide and narrow, light and dark, only if SCREENSHOTS names a directory. */
export async function screenshot(page, name, options = {}) {
  const directory = process.env.SCREENSHOTS;
  if (!directory) return;
  const size = page.viewportSize();
  for (const [suffix, width, colorScheme] of [
    ['-narrow-dark', 320, 'dark'],
    ['-dark', size.width, 'dark'],
    ['-narrow', 320, 'light'],
    ['', size.width, 'light'],
  ]) {
    await page.setViewportSize({ ...size, width });
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(directory, `${name}${suffix}.png`), fullPage: true, ...options });
  }
}

/** Presses a copy button, and returns what the clipboard then holds. The page needs the permissions in CLIPBOARD. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.getByRole('button', { name }).click();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read, SOON).not.toBe('');
  return read();
}

/** Runs text in a shell that has `env` and the built CLI, and nothing else. It throws if the command fails. */
export async function paste(text, env) {
  const bin = await mkdtemp(join(tmpdir(), 'catalog-poller-bin-'));
  await writeFile(join(bin, 'catalog-poller'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, {
    mode: 0o755,
  });
  return promisify(execFile)('/bin/sh', ['-c', text], {
    env: { AWS_EC2_METADATA_DISABLED: 'true', ...env, PATH: bin },
  }).finally(() => rm(bin, { recursive: true }));
}
