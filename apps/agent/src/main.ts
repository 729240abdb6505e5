// The commands are listed in program.ts. This file loads next to nothing, to give `check` a head start.
import { markOwnProcesses } from './monitor/processes.ts';
import { startSpareWorker } from './probing/worker.ts';

markOwnProcesses();
if (process.argv[2] === 'check') startSpareWorker();
await import('./program.ts');
