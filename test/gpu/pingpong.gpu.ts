import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { check, gpuUuids, needsGpu } from './support.ts';

describe('mpi-pingpong with device buffers', needsGpu, () => {
  it('brings every byte back, where MPI is CUDA-aware', async (test) => {
    const params = { 'mpi-pingpong': { buffers: 'device', sizes: 'full' } };
    const [run] = (await check(['mpi-pingpong', '--params', JSON.stringify(params)])).runs;
    if (run.outcome === 'skipped') return test.skip(run.reason);
    assert.equal(run.outcome, 'done', run.reason);
    assert.deepEqual([run.result.badBytes, run.result.gpu.uuid], [0, gpuUuids[0]]);
  });
});
