import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasSharedFiles, sharedPath } from '../../../test/support/shared-files.ts';
import { isEmpty, isIdle } from '../src/index.ts';
import { readPbsAccounting } from '../src/pbs/accounting.ts';
import { readPbsJobs } from '../src/pbs/jobs.ts';
import { readPbsNodes } from '../src/pbs/nodes.ts';
import { readSlurmJobs } from '../src/slurm/jobs.ts';
import { readScontrolNodes, readSinfoNodes, readSlurmJsonNodes } from '../src/slurm/nodes.ts';

const names = (nodes) => nodes.map(({ name }) => name).sort();
const sum = (nodes, key) => nodes.reduce((total, node) => total + node[key], 0);

function pbsNode(expected) {
  return (text) => expect(readPbsNodes(text)).toMatchObject([expected]);
}
function pbsJob(expected) {
  return (text) => expect(readPbsJobs(text)).toMatchObject([expected]);
}
function slurmNode(expected) {
  return (text) => expect(readSlurmJsonNodes(text)).toMatchObject([expected]);
}
function inEachFormat(stem, formats, check) {
  return Object.fromEntries(formats.map((format) => [`captures/pbs/${stem}.${format}`, check]));
}

const ALL_FORMATS = ['json', 'dsv', 'txt'];
const WITH_JOB = { name: 'deg0001', jobs: ['0.deg0001'], gpus: 4, gpusInUse: 2, allocated: true };
const MPS_JOB = { id: '0.deg0001', user: 'user1', nodes: ['deg0001'], mpsRequested: true };

const READINGS = {
  ...inEachFormat('pbsnodes-idle', ALL_FORMATS, (text) => {
    expect(readPbsNodes(text).filter(isIdle)).toMatchObject([{ name: 'deg0001', gpus: 4, comment: null }]);
  }),
  ...inEachFormat('pbsnodes-free-with-job', ALL_FORMATS, pbsNode({ ...WITH_JOB, state: 'free' })),
  ...inEachFormat(
    'pbsnodes-offline-with-job',
    ALL_FORMATS,
    pbsNode({ ...WITH_JOB, offline: true, comment: 'fan swap, "urgent" | see C:\\tickets\\q41' }),
  ),
  ...inEachFormat(
    'qstat-running',
    ['json', 'txt'],
    pbsJob({ ...MPS_JOB, state: 'running', startedAt: new Date(2026, 11, 25, 11, 43, 49) }),
  ),
  'captures/pbs/qstat-finished.json': pbsJob({
    ...MPS_JOB,
    state: 'finished',
    exitCode: 0,
    endedAt: new Date(2026, 11, 25, 11, 44, 5),
  }),
  'captures/pbs/qstat-waiting-for-offline.json': pbsJob({
    state: 'queued',
    nodes: [],
    mpsRequested: false,
    note: 'Not Running: Not enough free nodes available',
  }),
  'corpus/pbs/pbsnodes-json-2025-gpu-node.json': (text) => {
    const nodes = readPbsNodes(text);
    expect(nodes).toMatchObject([{ state: 'free', gpus: 4, gpusInUse: 4, jobs: ['1000.pbs', '1001.pbs'] }]);
    expect(nodes.filter(isEmpty)).toEqual([]);
  },
  'corpus/pbs/pbsnodes-json-2024-vnodes.json': pbsNode({ name: 'cpu1n001', gpus: 0, jobs: ['1000.pbs'] }),
  'corpus/pbs/pbsnodes-json-openpbs23.json': pbsNode({ name: 'pbs', gpus: 0, jobs: [], allocated: false }),
  'corpus/pbs/pbsnodes-a-torque-excerpt.txt': (text) => {
    const nodes = readPbsNodes(text);
    expect(nodes).toHaveLength(9);
    expect(names(nodes.filter(({ down }) => down))).toEqual(['lcg1307', 'lcg1357', 'lcg1367']);
    expect(names(nodes.filter(({ offline }) => offline))).toEqual([
      'lcg1060',
      'lcg1062',
      'lcg1357',
      'lcg1367',
    ]);
    expect(nodes[0]).toMatchObject({ state: 'job-exclusive', jobs: ['7766969.lcgbatch02.gridpp.rl.ac.uk'] });
  },
  'corpus/pbs/qstat-xf-json-2022.json': (text) => {
    const jobs = readPbsJobs(text).map((job) => [
      parseInt(job.id, 10),
      job.state,
      job.exitCode,
      job.nodes.length,
    ]);
    expect(jobs.sort()).toEqual([
      [4905472, 'queued', undefined, 0],
      [6617175, 'finished', -29, 40],
      [6617182, 'finished', -29, 40],
      [6631289, 'finished', 0, 30],
    ]);
  },
  'corpus/pbs/qstat-f-json-openpbs23.json': pbsJob({ id: '1.pbs', state: 'running', nodes: ['pbs'] }),
  'corpus/pbs/qstat-f-torque-failed-job.txt': pbsJob({
    state: 'finished',
    exitCode: -11,
    nodes: ['brncl-31'],
  }),
  'corpus/pbs/accounting-casper-20250331.log': (text) => {
    const jobs = readPbsAccounting(text);
    expect(jobs.map((job) => [job.id, job.state, job.exitCode, job.nodes, job.mpsRequested]).sort()).toEqual([
      ['4215033.casper-pbs', 'finished', -1, ['crhtc65'], false],
      ['4215034.casper-pbs', 'finished', 0, ['crhtc86'], false],
      ['4215065.casper-pbs', 'finished', 0, ['crhtc82'], false],
      ['4215265.casper-pbs', 'finished', 0, ['crhtc72'], false],
    ]);
    expect(jobs[0].startedAt).toEqual(new Date(1743440371_000));
  },

  'corpus/slurm/scontrol-show-node.txt': (text) => {
    const full = { state: 'mixed', gpus: 8, gpusInUse: 8, comment: null };
    expect(readScontrolNodes(text)).toMatchObject([full, { ...full, name: 'test-node-2' }]);
  },
  'corpus/slurm/sinfo-all-fields.txt': (text) => {
    const [header, ...rows] = text.split('\n');
    const known = { NODELIST: 'NodeList', STATE: 'StateLong', GRES: 'Gres', REASON: 'Reason' };
    const columns = header.split('|').map((title) => known[title.trim()] ?? title);
    expect(readSinfoNodes(rows.join('\n'), columns)).toMatchObject([
      { name: 'node0201', offline: true, down: true, comment: 'replace' },
      { name: 'node1537', gpus: 8, allocated: true, comment: null },
      { name: 'node4180', gpus: 2, allocated: true, comment: null },
    ]);
  },
  'corpus/slurm/sinfo-gres-excerpt.txt': (text) => {
    const nodes = readSinfoNodes(text.replace(/ +/g, '|'), ['NodeList', 'Gres', 'GresUsed', 'StateLong']);
    expect([nodes.length, sum(nodes, 'gpus'), sum(nodes, 'gpusInUse')]).toEqual([20, 52, 40]);
    expect(names(nodes.filter(({ offline }) => offline))).toEqual(['a0023', 'a0133', 'a0235']);
  },
  'corpus/slurm/sinfo-hostlists.txt': (text) => {
    const nodes = readSinfoNodes(text, ['NodeList', 'StateLong']);
    expect([nodes.length, nodes.filter(isIdle).length]).toEqual([42, 12]);
    expect(names(nodes.filter((node) => node.offline && isEmpty(node)))).toEqual(['gpu-14', 'gpu-4']);
  },
  'corpus/slurm/sinfo-json-21.08.json': (text) => {
    const nodes = readSlurmJsonNodes(text);
    expect(names(nodes.filter(isIdle))).toEqual(['cs3']);
    expect(nodes[3]).toMatchObject({
      name: 'cs5',
      host: 'cs5.example.company.com',
      down: true,
      comment: null,
    });
  },
  'corpus/slurm/rest-24.05-node-draining.json': slurmNode({
    offline: true,
    allocated: true,
    comment: 'ECC memory error',
  }),
  'corpus/slurm/rest-25.11-node-drain.json': slurmNode({ name: 'cn3', offline: true, allocated: false }),
  'corpus/slurm/rest-25.11-node-down.json': slurmNode({ down: true, offline: false, comment: 'CPU dead' }),
  'corpus/slurm/rest-25.11-node-gpus-mixed.json': slurmNode({ gpus: 4, gpusInUse: 1, allocated: true }),
  'corpus/slurm/rest-node-h100.json': (text) => {
    expect(readSlurmJsonNodes(`{"nodes":[${text}]}`).filter(isIdle)).toMatchObject([
      { gpus: 1, gpusInUse: 0 },
    ]);
  },
  'corpus/slurm/sacct-parsable.txt': (text) => {
    const known = {
      1: 'JobIDRaw',
      2: 'User',
      4: 'State',
      5: 'Start',
      6: 'End',
      27: 'NodeList',
      31: 'JobName',
    };
    const columns = Array.from({ length: 32 }, (_, index) => known[index] ?? `unused${index}`);
    expect(readSlurmJobs(text, columns)).toMatchObject([
      { id: '1879824', state: 'running', nodes: ['gpu-2'], startedAt: new Date(2025, 8, 12, 14, 6, 12) },
      { id: '1903070', state: 'queued', nodes: [] },
      { id: '1902893', state: 'running', nodes: ['gpu-9'], name: 'interactive' },
    ]);
  },
};

describe.skipIf(!hasSharedFiles)('real scheduler output', () => {
  const folders = hasSharedFiles ? ['corpus/pbs', 'corpus/slurm', 'captures/pbs'] : [];
  const files = folders.flatMap((folder) =>
    readdirSync(sharedPath(folder)).map((file) => `${folder}/${file}`),
  );

  it.each(files)('reads %s', (file) => {
    expect(READINGS).toHaveProperty([file]);
    READINGS[file](readFileSync(sharedPath(file), 'utf8'));
  });
});
