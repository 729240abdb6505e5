import { EventEmitter, once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A heartbeat is far smaller than this, and any record larger. */
const RECORDS_BYTES = 400;

interface Circuit {
  agent: Socket;
  server: Socket;
  /** The directions in which bytes, and the news of a close, vanish. */
  mute: Set<Socket>;
}

/** The network between one agent and the server, at an address that outlives the server's restarts. */
export class Relay extends EventEmitter<{ records: [] }> {
  private readonly circuits = new Set<Circuit>();
  private readonly listener = createServer((agent) => this.join(agent));

  constructor(private readonly serverPort: () => number | undefined) {
    super();
  }

  async listen(): Promise<string> {
    await once(this.listener.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  cut(): void {
    for (const { agent, server } of this.circuits) for (const end of [agent, server]) end.destroy();
    this.circuits.clear();
  }

  /** Both ends still believe in the link. With `answersOnly`, records arrive but no acknowledgement does. */
  leaveHalfOpen(answersOnly: boolean): void {
    for (const { agent, server, mute } of this.circuits) {
      mute.add(server);
      if (!answersOnly) mute.add(agent);
    }
  }

  close(): void {
    this.cut();
    this.listener.close();
  }

  private join(agent: Socket): void {
    const port = this.serverPort();
    if (port === undefined) {
      agent.destroy();
      return;
    }
    const circuit: Circuit = { agent, server: connect(port, '127.0.0.1'), mute: new Set() };
    this.circuits.add(circuit);
    this.carry(circuit, agent, circuit.server);
    this.carry(circuit, circuit.server, agent);
  }

  private carry(circuit: Circuit, from: Socket, to: Socket): void {
    from.on('error', () => {});
    from.on('data', (bytes) => {
      if (circuit.mute.has(from)) return;
      to.write(bytes);
      if (from === circuit.agent && bytes.length > RECORDS_BYTES) this.emit('records');
    });
    from.on('close', () => {
      if (!circuit.mute.has(from)) to.end();
      if (to.destroyed) this.circuits.delete(circuit);
    });
  }
}
