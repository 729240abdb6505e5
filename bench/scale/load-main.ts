// The agents' process: it performs the calls that `startLoad` sends it.
import { Load } from './load.ts';

const [url = '', token = '', nodes, startMs] = process.argv.slice(2);
const load = new Load({ base: new URL(url), token }, Number(nodes), Number(startMs));

process.on('message', async ([method, ...args]: [keyof Load, ...unknown[]]) => {
  process.send?.({ result: await Reflect.apply(load[method], load, args) });
});
process.on('disconnect', () => process.exit());
process.send?.({});
