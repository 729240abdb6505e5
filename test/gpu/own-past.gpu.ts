import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { installPath } from '@gpuvitals/config';
import { reportSchema } from '@gpuvitals/protocol';
import { startSiteDaemon } from './site-daemon.ts';
import { check, gpuUuids, needsGpu } from './support.ts';

describe("compute against the GPU's own past", needsGpu, () => {
  const reports: string[] = [];
  let folder: string;
  let daemon: Awaited<ReturnType<typeof startSiteDaemon>>;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), 'gv-past-'));
    daemon = await startSiteDaemon();
  });
  after(async () => {
    await daemon.stop();
    rmSync(folder, { recursive: true });
  });

  /** Saves one more report, and judges them all. */
  async function runAndInspect(percent: number, times = 1) {
    for (let count = 0; count < times; count++) {
      const env = { ...daemon.env, CUDA_MPS_ACTIVE_THREAD_PERCENTAGE: String(percent) };
      const { code: _, ...report } = await check(['compute'], env);
      assert.equal(report.runs[0].outcome, 'done', report.runs[0].reason);
      reports.push(join(folder, `${reports.length}.json`));
      writeFileSync(reports.at(-1), JSON.stringify(report));
    }
    const args = [installPath('bin/gpuvitals'), 'inspect', ...reports, '--json'];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    assert.ok(stdout, stderr);
    return reportSchema.parse(JSON.parse(stdout)).findings.filter(({ code }) => code.startsWith('slow.'));
  }

  async function expectFlagged(test, verdict: string) {
    const findings = await runAndInspect(70);
    for (const { message } of findings) test.diagnostic(message);
    const ofFp32 = findings.filter(({ subject }) => subject === 'compute.fp32');
    assert.deepEqual(ofFp32.map(({ uuid }) => uuid).sort(), gpuUuids.toSorted());
    for (const finding of ofFp32) {
      assert.equal(finding.verdict, verdict);
      assert.match(finding.message, /% under its own past/);
    }
  }

  it('raises nothing for six runs on all the SMs', async () =>
    assert.deepEqual(await runAndInspect(100, 6), []));
  it('warns of one run held to 70% of the SMs', (test) => expectFlagged(test, 'warn'));
  it('fails when the rerun confirms it', (test) => expectFlagged(test, 'fail'));
  it('closes after a run on all the SMs', async () => assert.deepEqual(await runAndInspect(100), []));
});
