import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,packages}/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    // Most tests wait on other programs, so even two cores have room for three at a time.
    maxWorkers: 3,
    // Many tests start real programs. No test measures speed, so the limits only end a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 45_000, interval: 100 } },
  },
});
