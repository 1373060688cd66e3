import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('Chromium was not found. Install it, or set CHROMIUM to its path.');
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
}

/** `problems` gathers console errors, which is where CSP violations show. */
export async function visit(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1120, height: 600 } });
  onTestFinished(() => page.close());
  const requests = [];
  const problems = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  const response = await page.goto(url);
  return { page, requests, problems, headers: response.headers() };
}

export async function overflowsWhenNarrow(page) {
  await page.setViewportSize({ width: 340, height: 700 });
  return page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);
}

/** Saves a picture only if SCREENSHOTS names a directory. */
export async function screenshot(page, name) {
  const directory = process.env.SCREENSHOTS;
  if (directory) await page.screenshot({ path: join(directory, `${name}.png`), fullPage: true });
}
