import { openServices } from '@gpuvitals/server';
import { describe, expect, it } from 'vitest';
import { gpuOf, minutesAgo, readingRecord, runRecord } from '../../../test/support/records.ts';
import { connectAgent } from '../../../test/support/scripted-agent.ts';
import { startTestServer } from '../../../test/support/server.ts';

describe('a retired node', () => {
  it('leaves none of its results to the next node of its name', async () => {
    const server = await startTestServer();
    await server.store([runRecord('n1', { simulated: true })]);
    expect(await server.get('/nodes/n1')).toMatchObject({ simulated: true, verdict: 'pass' });
    await server.call('DELETE', '/nodes/n1');

    await connectAgent(server, 'n1');
    expect(await server.get('/nodes/n1')).toMatchObject({
      simulated: false,
      verdict: 'unrated',
      fresh: false,
    });
    expect((await server.get('/nodes/n1/latest-runs')).runs).toEqual([]);
    expect((await server.get('/nodes/n1/runs')).runs).toHaveLength(1);
  });
});

describe('a node that an import beside the server adds', () => {
  it('keeps what the health rules learnt of it', async () => {
    const server = await startTestServer();
    const importer = await openServices(server.config);
    const gpus = [0, 1].map((index) => ({ ...gpuOf('n1', index), pci: `0000:0${index}:00` }));
    const reading = readingRecord('n1', { time: minutesAgo(5), gpus });
    const arrival = { origin: 'import', receivedAt: new Date(), clockCorrectionMs: 0 } as const;
    await importer.ingest.store([reading, runRecord('n1')], arrival);
    await importer.lifecycle.close();
    await expect.poll(() => server.get('/nodes/n1')).toMatchObject({ verdict: 'pass' });
    await server.services.events.settled();

    await server.store([readingRecord('n1', { gpus: gpus.slice(0, 1) })]);
    expect((await server.get('/findings')).findings).toMatchObject([{ code: 'gpu.missing' }]);
  });
});
