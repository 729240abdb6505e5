import { runRecord } from '../../../../test/support/records.ts';
import { connectAgent } from '../../../../test/support/scripted-agent.ts';
import { scriptPbs } from '../../../../test/support/scripted-pbs.ts';
import { startTestServer } from '../../../../test/support/server.ts';

export const FAILURE = {
  gpu: 0,
  code: 'memory.errors',
  verdict: 'fail',
  message: 'Bad bits',
  action: 'Replace',
};

export async function startWithPbs(scheduler = {}, others = {}) {
  const started = await startTestServer({ ...others, scheduler: { kind: 'pbs', pollS: 0.2, ...scheduler } });
  const [watch] = started.services.scheduling.watches;

  /** Resolves once the server has acted on the scheduler as it is now. */
  async function settle() {
    await watch.refresh();
    await started.services.events.settled();
  }

  async function recheck(request) {
    const { id } = (await started.call('POST', '/rechecks', { probes: ['memory'], ...request })).body;
    const target = async () => (await started.get(`/rechecks/${id}`)).targets[0];
    const runs = async () => started.services.runs.list({ recheck: id });
    return { id, target, runs };
  }

  await settle();
  return { ...started, settle, recheck };
}

/** The real server over scripted PBS commands, with a scripted agent on each node. */
export async function startSite(names, scheduler = {}, others = {}) {
  const pbs = scriptPbs(names);
  const server = await startWithPbs(scheduler, others);
  const agents = {};
  for (const name of names) {
    agents[name] = await connectAgent(server, name, { hello: { spoolDirectory: `/spool/${name}` } });
  }
  const answer = (node, recheck, run = {}) => agents[node].deliver([runRecord(node, { recheck, ...run })]);
  const orders = (node) => agents[node].inbox.filter(({ type }) => type === 'probe');
  return { pbs, server, agents, answer, orders };
}
