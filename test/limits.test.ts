import { once } from 'node:events';
import { request } from 'node:http';
import { CLOSE_CODES, LIMITS } from '@gpuvitals/protocol';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { runRecord } from './support/records.ts';
import { connectAgent } from './support/scripted-agent.ts';
import { startTestServer } from './support/server.ts';

const MESSAGE_TOO_BIG = 1009;
const nested = (depth) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);

/** Announces a body and sends none of it, so that an answer cannot have waited for it. */
async function announce(server, path, bytes) {
  const headers = {
    authorization: `Bearer ${server.adminToken}`,
    'content-type': 'application/json',
    'content-length': bytes,
  };
  const call = request(`${server.url}api/v1${path}`, { method: 'POST', headers }).on('error', () => {});
  call.flushHeaders();
  const [response] = await once(call, 'response');
  call.destroy();
  return response.statusCode;
}

async function openBrowser(server) {
  const socket = new WebSocket(`${server.url}api/v1/live`, {
    headers: { authorization: `Bearer ${server.adminToken}` },
  });
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  return socket;
}

describe('past a limit', () => {
  it('a message is refused by its header alone, and one within it is taken', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n1');
    expect(await agent.deliver([], { padding: 'x'.repeat(LIMITS.messageBytes - 200) })).toMatchObject({
      rejected: [],
    });
    // The start of a masked text frame of 2³² bytes.
    agent.socket._socket.write(Buffer.from([0x81, 0xff, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]));
    expect(await agent.closed).toBe(MESSAGE_TOO_BIG);
  });

  it('a batch that is too long or too deep is refused whole, and the link goes on', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n1');
    const runs = (count) => Array.from({ length: count }, () => runRecord('n1'));
    // The message, its list, the record and its data are four levels.
    const deepRun = (depth) => runRecord('n1', { result: nested(depth - 4) });
    for (const records of [runs(LIMITS.recordsPerMessage + 1), [deepRun(LIMITS.messageDepth + 1)]]) {
      agent.send({ type: 'records', batch: 0, records });
      expect((await agent.next('error')).message).toMatch(/200 items|nested at most 16/);
    }
    expect((await server.get('/nodes/n1/runs')).runs).toEqual([]);
    expect(
      await agent.deliver([...runs(LIMITS.recordsPerMessage - 1), deepRun(LIMITS.messageDepth)]),
    ).toMatchObject({ rejected: [] });
  });

  it('a request or an upload is refused before its body is sent', async () => {
    const server = await startTestServer();
    expect(await announce(server, '/rechecks', LIMITS.messageBytes + 1)).toBe(413);
    expect(await announce(server, '/imports', server.config.imports.maxUploadMiB * 2 ** 20 + 1)).toBe(413);
  });

  it('a host list, a nested body or a range is refused with its limit, and without being walked', async () => {
    const server = await startTestServer();
    const recheck = (body) => server.call('POST', '/rechecks', { probes: ['quick'], ...body });
    const range = 'from=0001-01-01&to=9999-01-01&node=n1';
    const refusals = [
      [recheck({ nodes: 'n[1-999999999]' }), /at most 20000 nodes/],
      [recheck({ nodes: `n${'[1-9999]'.repeat(9)}` }), /at most 20000 nodes/],
      [recheck({ nodes: 'n[1-20000],'.repeat(10_000) }), /at most 20000 nodes/],
      [recheck({ nodes: 'n1,'.repeat(100_000) }), /at most 200000 characters/],
      [recheck({ nodes: 'n1', params: nested(100) }), /nested at most 16/],
      [server.call('GET', `/series?${range}&metric=launch.sync`), /at most 1830 days/],
      [server.call('GET', `/telemetry?${range}&metric=power`), /at most 1830 days/],
      [server.call('GET', '/nodes/n1/runs?limit=1001'), /1000/],
    ];
    for (const [answer, message] of refusals) {
      expect(await answer).toMatchObject({ status: 400, body: { message: expect.stringMatching(message) } });
    }
  });
});

describe('nobody waits for', () => {
  it("a flooding agent: a neighbour's record goes before the flood's backlog", async () => {
    const server = await startTestServer();
    const [flooder, neighbour] = [await connectAgent(server, 'n1'), await connectAgent(server, 'n2')];
    const batches = 100;
    for (let batch = 0; batch < batches; batch++)
      flooder.send({ type: 'records', batch, records: [runRecord('n1')] });
    await flooder.next('ack');
    await neighbour.deliver([runRecord('n2')]);
    expect(flooder.inbox.length).toBeLessThan(batches / 2);

    for (let sent = 0; sent < LIMITS.messageBurst * 10; sent++) flooder.socket.send('{}');
    expect(await flooder.closed).toBe(CLOSE_CODES.flooding);
    expect(await neighbour.deliver([runRecord('n2')])).toMatchObject({ rejected: [] });
  });

  it('a stalled browser: it is dropped, and the others get every update', async () => {
    const server = await startTestServer();
    const [stalled, reading] = [await openBrowser(server), await openBrowser(server)];
    const browsers = () => server.app.websocketServer.clients.size;
    stalled.pause();
    for (let update = 0; browsers() === 2; update++) {
      expect(update).toBeLessThan(50);
      const topic = String(update).padEnd(2 ** 21, '.');
      server.services.events.emit('changed', { topic });
      while (!String(await once(reading, 'message')).includes(topic));
    }
    expect([browsers(), reading.readyState]).toEqual([1, WebSocket.OPEN]);
  });
});
