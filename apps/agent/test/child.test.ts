import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { runChild, superviseChild } from '../src/probing/child.ts';
import { ProbeTimeout, StuckChild } from '../src/probing/errors.ts';
import { startWorker } from '../src/probing/worker.ts';

const patient = { timeoutMs: 60_000 };

it("gives a child's output and exit", async () => {
  const ended = await runChild('sh', ['-c', 'cat; echo oops >&2; exit 7'], { ...patient, input: 'hello' });
  expect(ended).toMatchObject({ code: 7, stdout: 'hello', stderr: 'oops' });
});

it('says that a program is missing', async () => {
  expect((await runChild('/no/such/program', [], patient)).error?.message).toContain('ENOENT');
});

it('stops a child at its deadline', async () => {
  await expect(runChild('sleep', ['600'], { timeoutMs: 50 })).rejects.toThrow(ProbeTimeout);
});

it('kills a child that ignores SIGTERM, on abort', async () => {
  const file = join(scratchFolder(), 'pid');
  const controller = new AbortController();
  const script = `trap '' TERM; echo $$ > ${file}; exec sleep 600`;
  const running = runChild('sh', ['-c', script], { ...patient, graceMs: 50, signal: controller.signal });
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toMatch(/\d+\n/);
  controller.abort(new Error('enough'));
  await expect(running).rejects.toThrow('enough');
  expect(existsSync(`/proc/${Number(readFileSync(file, 'utf8'))}`)).toBe(false);
});

it('gives up on a child that no signal ends, and notices when it goes', async () => {
  const running = spawn('sleep', ['600']);
  await once(running, 'spawn');
  running.kill = () => true;
  const error = await superviseChild(running, { graceMs: 10, killWaitMs: 10 })
    .stop()
    .catch((stuck) => stuck);
  expect(error).toBeInstanceOf(StuckChild);
  process.kill(running.pid, 'SIGKILL');
  expect(await error.gone).toMatchObject({ signal: 'SIGKILL' });
});

it('reports a worker that has died, and does not wait for it', async () => {
  const worker = startWorker({ NODE_OPTIONS: '--no-such-option' });
  const signal = AbortSignal.timeout(60_000);
  await expect(worker.call('listDevices', undefined, signal)).rejects.toThrow(/probe process exited with 9/);
  await expect(worker.call('listDevices', undefined, signal)).rejects.toThrow(/probe process exited with 9/);
});
