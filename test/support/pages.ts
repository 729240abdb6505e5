import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser, signedInPage } from './browser.ts';

/**
 * One Chromium for the test file, and the function that opens a signed-in page in it. The path is relative,
 * as in `nodes/n1`. A script error on the page fails the test.
 */
export function withBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  return async (server: { url: string; adminToken: string }, path = '', options?: BrowserContextOptions) => {
    const { page, faults } = await signedInPage(browser, server.url, server.adminToken, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(faults).toEqual([]);
    });
    await page.goto(path);
    return page;
  };
}
