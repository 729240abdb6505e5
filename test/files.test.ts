import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { runProgram } from './support/program.ts';
import { scratchFolder } from './support/scratch.ts';
import { startTestServer } from './support/server.ts';

const sample = (name: string) => `packages/formats/test/fixtures/${name}`;
const gpuvitals = (...args: string[]) => runProgram('gpuvitals', args);

describe('gpuvitals inspect', () => {
  it('reads a folder past an unreadable file, and prints one report', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'march'));
    symlinkSync(folder, join(folder, 'march', 'again'));
    copyFileSync(sample('launch-latency.txt'), join(folder, 'march', 'gpu07.txt'));
    writeFileSync(join(folder, 'a.txt'), 'Dear all');
    const { code, stdout } = await gpuvitals('inspect', folder, 'absent.log', '--json');
    expect(code).toBe(3);
    expect(JSON.parse(stdout)).toMatchObject({
      runs: [{ probe: 'launch-latency', node: 'gpu07', outcome: 'done', recheck: null }],
      measurements: [{ gpu: 0, metric: 'launch.sync', value: 8.25, unit: 'us', labels: {} }, { gpu: 1 }],
      errors: [expect.stringContaining('a.txt: unknown format'), 'absent.log: no such file or directory'],
    });
  });

  it('exits 2 on a fault of a GPU whose index is unknown', async () => {
    const { code, stdout } = await gpuvitals('inspect', sample('syslog.txt'));
    expect(code).toBe(2);
    expect(stdout).toMatch(/^FAIL: 1 finding\n\nFAIL {2}gpu01 GPU-0a0a\S+ {2}xid\.79/);
  });

  it('reads gzip from standard input', () => {
    const input = gzipSync('[gpu 0] Kernel launch latency: 8.5 us');
    const args = [
      'inspect',
      '-',
      '--json',
      '--node',
      'GPU09.example.edu',
      '--time',
      '2025-03-01T10:00+01:00',
    ];
    expect(JSON.parse(execFileSync('bin/gpuvitals', args, { input, encoding: 'utf8' })).runs).toMatchObject([
      { node: 'gpu09', time: '2025-03-01T09:00:00.000Z' },
    ]);
  });
});

describe('gpuvitals import', () => {
  it('works on a new folder, goes on after a refused file, and works beside the server', async () => {
    const data = join(scratchFolder(), 'new');
    const first = await gpuvitals('import', sample('sweep.txt'), sample('mpstest.txt'), '--data', data);
    expect(first).toMatchObject({ code: 3, stderr: expect.stringMatching(/sweep.txt: .*--node/) });
    expect(first.stdout).toMatch(/Refused .*sweep.txt.*\nImported .*3 runs on gpu\[01-03\]/);

    const server = await startTestServer({ server: { data } });
    const verdicts = async () =>
      (await server.get('/nodes')).nodes.map(({ name, verdict, fresh }) => [name, verdict, fresh]);
    expect(await verdicts()).toEqual([
      ['gpu01', 'pass', false],
      ['gpu02', 'pass', false],
      ['gpu03', 'fail', false],
    ]);

    const second = await gpuvitals(
      'import',
      sample('mpstest.txt'),
      sample('syslog.txt'),
      '--data',
      data,
      '--json',
    );
    expect(second.code).toBe(0);
    expect(JSON.parse(second.stdout).files).toMatchObject([{ status: 'unchanged' }, { status: 'imported' }]);
    await expect.poll(verdicts).toContainEqual(['gpu01', 'fail', false]);
  });
});
