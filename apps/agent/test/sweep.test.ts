import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseSweepFlags } from '../src/sweep/flags.ts';
import { renderSweep } from '../src/sweep/text.ts';
import { mpsNode } from './support/mps-node.ts';

const sweep = (node, apps, params = {}, options = {}) =>
  node.run('mps-sweep', {
    settings: { sweep: { apps } },
    params: { apps: Object.keys(apps), percents: [100], clients: [1, 2], ...params },
    ...options,
  });
const failures = ({ result }) => result.cells.map(({ failure }) => failure);

describe('a sweep', () => {
  it('adds its baseline, and runs a built-in workload on the chosen GPU while another is busy', async () => {
    const node = mpsNode();
    node.nvml.setProcesses(0, [process.pid]);
    const run = await sweep(node, {}, { apps: ['compute-bound'], percents: [20], clients: [3], gpu: 2 });
    expect(run).toMatchObject({ outcome: 'done', gpus: [{ index: 2 }] });
    expect(run.result.cells).toMatchObject([
      { percent: 20, clients: 3, roundsS: Array(3).fill([10, 10, 10]) },
      { percent: 100, clients: 1, roundsS: [[2], [2], [2]] },
    ]);
    expect(node.privateFolders()).toEqual([]);
  });

  it("gives each copy its own folder, reads times by a pattern, and prints the original's text", async () => {
    const node = mpsNode();
    const folder = join(node.folder, 'work');
    mkdirSync(folder);
    writeFileSync(join(folder, 'input'), '1');
    const append = 'printf $SWEEP_COPY >> input; echo "Finished in $(cat input)s" > stderr.txt';
    const apps = {
      'v0.1': { command: append, folder, pattern: '(?<=Finished in ).*?(?=s)', patternFile: 'stderr.txt' },
      b: { command: 'echo t=1; echo t=$CUDA_MPS_ACTIVE_THREAD_PERCENTAGE.5 >&2', pattern: 't=(\\S+)' },
    };
    const run = await sweep(node, apps, { percents: [40, 100] });
    expect(renderSweep(run.result).split('\n\n').slice(0, 2)).toEqual([
      'CUDA_MPS_ACTIVE_THREAD_PERCENTAGE = 40\nN=1 v0.1=11 b=40.5\nN=2 v0.1=11.5 b=40.5',
      'CUDA_MPS_ACTIVE_THREAD_PERCENTAGE = 100\nN=1 v0.1=11 b=100.5\nN=2 v0.1=11.5 b=100.5',
    ]);
    expect(readFileSync(join(folder, 'input'), 'utf8')).toBe('1');
  });

  it("reaches a linked folder's files, and removes none of them", async () => {
    const node = mpsNode();
    const folder = join(node.folder, 'work');
    mkdirSync(join(folder, 'out'), { recursive: true });
    for (const name of ['time', 'out/time']) writeFileSync(join(folder, name), '7');
    const app = { command: 'cat out/time > time', folder, link: true, pattern: '\\d+' };
    const own = await sweep(node, { a: { ...app, patternFile: 'time' } });
    expect(own.result.cells[1].roundsS).toEqual([[7, 7]]);
    const shared = await sweep(node, { a: { ...app, patternFile: 'out/time' } });
    expect(shared.reason).toContain('all copies would write the same file');
    expect(['time', 'out/time'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['7', '7']);
  });

  it('marks a cell in which one copy fails, and goes on', async () => {
    const run = await sweep(mpsNode(), {
      crash: { command: '[ $SWEEP_COPY = 1 ] || { echo out of memory; exit 3; }' },
      mute: { command: '[ $SWEEP_COPY = 2 ] || echo 4s', pattern: '(\\d)s' },
    });
    expect(failures(run)).toEqual([
      undefined,
      'copy 2 exited with 3: out of memory',
      undefined,
      'the pattern found nothing in the output of copy 2',
    ]);
    expect(renderSweep(run.result)).toContain('N=2 crash=nan mute=nan');
    expect([run.outcome, run.problems.length, run.measurements.length]).toEqual(['done', 2, 4]);
  });

  it('takes a copy that hangs off the GPU before it kills it', async () => {
    const node = mpsNode();
    const command = `trap 'echo killed >> $MPS_STAND_IN_LOG; exit' TERM; sleep 600 & wait`;
    const run = await sweep(node, { hang: { command, timeoutS: 1 } }, { clients: [1] });
    expect([run.outcome, failures(run)]).toEqual(['error', ['a copy ran for over 1 s']]);
    expect(node.commands().join('\n')).toMatch(/terminate_client 773 890\nkilled/);
  });

  it('keeps its cells when interrupted, and resumes from them once', async () => {
    const node = mpsNode();
    const tally = join(node.folder, 'tally');
    const apps = { a: { command: `printf x >> ${tally}` } };
    const params = { clients: [1, 2, 3] };
    const controller = new AbortController();
    const lines = [];
    const onProgress = (line) => lines.push(line) === 2 && controller.abort(new Error('Ctrl-C'));
    const first = await sweep(node, apps, params, { signal: controller.signal, onProgress });
    expect([first.outcome, first.result.cells.length]).toEqual(['skipped', 2]);
    expect(lines[0]).toMatch(/^\[1\/3\] a, 100%, N=1: .* s \(about .* left\)$/);

    const second = await sweep(node, apps, params);
    expect(second.result.cells).toEqual([...first.result.cells, expect.objectContaining({ clients: 3 })]);
    expect(readFileSync(tally, 'utf8')).toHaveLength(6);
    await sweep(node, apps, params);
    expect(readFileSync(tally, 'utf8')).toHaveLength(12);
  });

  it('runs no command where clients do not attach, nor one that the node does not know', async () => {
    const node = mpsNode();
    const mark = join(node.folder, 'ran');
    node.breakClients('unattached');
    expect((await sweep(node, { a: { command: `touch ${mark}` } })).reason).toContain('ran without MPS');
    expect((await sweep(node, {}, { apps: ['reboot'] })).reason).toContain('no app named reboot');
    expect(existsSync(mark)).toBe(false);
  });
});

describe("the sweep's flags", () => {
  it('reads lists as people type them, and a command with its own "="', () => {
    const flags = { percent: '20%, 40 70', clients: '1..3,8', app: ['a=X=1 ./run', 'memory-bound'] };
    expect(parseSweepFlags(flags)).toMatchObject({
      params: { percents: [20, 40, 70], clients: [1, 2, 3, 8], apps: ['a', 'memory-bound'] },
      commands: { a: { command: 'X=1 ./run', folder: process.cwd(), link: true } },
    });
  });

  it.each([
    [{ percent: '0' }, /--percent takes whole numbers from 1 to 100/],
    [{ clients: '8-1' }, /--clients .* not "8-1"/],
    [{ clients: '1-999999999999' }, /from 1 to 48/],
    [{ app: ['a=x', 'a=y'] }, /names a twice/],
    [{ app: ['a='] }, /--app/],
    [{ app: ['a=x'], pattern: '(' }, /--pattern: Invalid regular expression/],
    [{ app: ['a=x'], pattern: 'x', patternFile: '../x' }, /inside the working folder/],
    [{ app: ['a=x'], workdir: '/nonexistent' }, /not a folder/],
    [{ pattern: 'x' }, /go with --app/],
  ])('refuses %o', (flags, message) => {
    expect(() => parseSweepFlags(flags)).toThrow(message);
  });
});
