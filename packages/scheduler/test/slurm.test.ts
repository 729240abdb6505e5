import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { hasSlurm, startSlurm } from '../../../test/support/slurm.ts';
import { createScheduler, isIdle, type Scheduler, schedulerSettingsSchema } from '../src/index.ts';
import { readScontrolNodes, readSinfoNodes, SINFO_COLUMNS } from '../src/slurm/nodes.ts';
import { formatOf } from '../src/slurm/table.ts';

it.each([
  { state: 'DOWN', offline: false, down: true },
  { state: 'DOWN+DRAIN', offline: true, down: false },
  { state: 'DOWN+DRAIN+NOT_RESPONDING', offline: true, down: true },
  { state: 'IDLE+POWERED_DOWN', offline: false, down: false },
])('reads a Slurm node that is $state', ({ state, ...expected }) => {
  expect(readScontrolNodes(`NodeName=n1\n   State=${state}\n`)).toMatchObject([expected]);
});

describe.skipIf(!hasSlurm)('a real Slurm', () => {
  let slurm: Awaited<ReturnType<typeof startSlurm>>;
  let scheduler: Scheduler;
  const node = async (name) => (await scheduler.nodes()).find((each) => each.name === name);

  beforeAll(async () => {
    slurm = await startSlurm();
    const env = { ...slurm.env, PRIVATE: 'stays here', SQUEUE_USERS: 'nobody' };
    scheduler = createScheduler(schedulerSettingsSchema.parse({ kind: 'slurm' }), env);
  });
  afterEach(() => slurm.cancelJobs());
  afterAll(() => slurm?.stop());

  it('shows the job on a node, and why another waits for it', async () => {
    const holder = await slurm.occupy('n1', '--job-name=a|b');
    expect(await node('n1')).toMatchObject({ gpus: 2, allocated: true, jobs: [holder] });
    expect(isIdle(await node('n2'))).toBe(true);
    expect(await scheduler.job(holder)).toMatchObject({ name: 'a|b', state: 'running', nodes: ['n1'] });

    const id = await scheduler.submit({
      name: 'j',
      nodes: [await node('n1')],
      command: ['true'],
      walltimeS: 60,
    });
    await expect.poll(() => scheduler.job(id)).toMatchObject({ state: 'queued', note: 'Resources' });
    await scheduler.cancel(id);
    expect(await scheduler.job(id)).toMatchObject({ state: 'finished', note: 'CANCELLED' });
    expect(await scheduler.job('999999')).toBeUndefined();
  });

  it('gives a job every GPU, its arguments as they are, and none of our environment', async () => {
    const file = join(slurm.folder, 'seen');
    const command = [
      'sh',
      '-c',
      'echo "$CUDA_VISIBLE_DEVICES $PRIVATE $1" > "$0"; exit 2',
      file,
      '{"a": "$HOME"}',
    ];
    const id = await scheduler.submit({ name: 'j', nodes: await scheduler.nodes(), command, walltimeS: 60 });
    await expect
      .poll(() => scheduler.job(id))
      .toMatchObject({ state: 'finished', exitCode: 2, nodes: ['n1', 'n2'] });
    expect(readFileSync(file, 'utf8')).toBe('0,1  {"a": "$HOME"}\n');
  });

  it('drains and resumes, and a reason stays text', async () => {
    await scheduler.setOffline(await node('n1'), 'fan State=DOWN [x@y] $(date)');
    const drained = { offline: true, down: false, comment: 'gpuvitals: fan State=DOWN [x@y] $(date)' };
    expect(await node('n1')).toMatchObject(drained);
    const [fromSinfo] = readSinfoNodes(await slurm.run('sinfo', '-Nh', formatOf(SINFO_COLUMNS)));
    expect(fromSinfo).toMatchObject({ ...drained, gpus: 2 });
    await scheduler.setOnline(await node('n1'));
    expect(await node('n1')).toMatchObject({ offline: false, comment: null });
  });

  it("neither overwrites nor clears a colleague's reason", async () => {
    await slurm.run('scontrol', 'update', 'NodeName=n2', 'State=DRAIN', 'Reason=ann: new DIMM');
    await scheduler.setOffline(await node('n2'), 'fan');
    await expect(scheduler.setOnline(await node('n2'))).rejects.toThrow('ann: new DIMM');
    expect(await node('n2')).toMatchObject({ offline: true, comment: 'ann: new DIMM' });
  });
});
