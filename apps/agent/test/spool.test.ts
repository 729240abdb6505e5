import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '@gpuvitals/protocol';
import { describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { drainSpool } from '../src/spool/drain.ts';
import { prepareSpool } from '../src/spool/folder.ts';
import { writeToSpool } from '../src/spool/write.ts';
import { runRecord } from './support/daemon.ts';

vi.mock('node:fs/promises', { spy: true });

const run = runRecord('a', { node: 'host-name' }).data;

async function drain(folder, isSafe = true) {
  const [kept, rejected] = [[], []];
  const keep = async (each) => kept.push(each) && isSafe;
  await drainSpool({ folder, node: 'n1', keep, onRejected: (_file, reason) => rejected.push(reason) });
  return { kept, rejected };
}

describe('the spool', () => {
  it("hands a run over under the agent's name, and keeps it until it is safe", async () => {
    const folder = join(scratchFolder(), 'spool');
    await writeToSpool(folder, [run]);
    await drain(folder, false);
    expect((await drain(folder)).kept).toEqual([{ ...run, node: 'n1' }]);
    expect(readdirSync(folder)).toEqual([]);
  });

  it("is open to the probe account's group at most", async () => {
    const folder = join(scratchFolder(), 'spool');
    await prepareSpool(folder, execFileSync('id', ['-gn'], { encoding: 'utf8' }).trim());
    expect(statSync(folder)).toMatchObject({ mode: 0o40770, gid: process.getgid() });
    await prepareSpool(folder);
    expect(statSync(folder).mode).toBe(0o40700);
    await expect(prepareSpool(folder, 'no-such-group')).rejects.toThrow('knows no group');
  });

  it('is neither written nor read while every user can write to it', async () => {
    const folder = scratchFolder();
    await writeToSpool(folder, [run]);
    chmodSync(folder, 0o777);
    await expect(writeToSpool(folder, [run])).rejects.toThrow('Every user can write');
    await expect(drain(folder)).rejects.toThrow('Every user can write');
  });

  it('keeps a run for the next drain when the file system fails to give it', async () => {
    const folder = scratchFolder();
    await writeToSpool(folder, [run]);
    vi.mocked(open).mockRejectedValueOnce(Object.assign(new Error('stale handle'), { code: 'ESTALE' }));
    await expect(drain(folder)).rejects.toThrow('stale handle');
    expect((await drain(folder)).kept).toHaveLength(1);
  });

  it('sets aside what is no run, once, and takes the rest', async () => {
    const [folder, elsewhere] = [scratchFolder(), join(scratchFolder(), 'run.json')];
    writeFileSync(elsewhere, JSON.stringify(run));
    symlinkSync(elsewhere, join(folder, '0-link.json'));
    execFileSync('mkfifo', [join(folder, '0-pipe.json')]);
    writeFileSync(join(folder, '0-torn.json'), '{"id":');
    writeFileSync(join(folder, '0-large.json'), Buffer.alloc(8 * LIMITS.messageBytes + 1));
    await writeToSpool(folder, [run]);
    const { kept, rejected } = await drain(folder);
    expect([kept.length, rejected.length]).toEqual([1, 4]);
    expect(await drain(folder)).toEqual({ kept: [], rejected: [] });
  });
});
