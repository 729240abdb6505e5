// The commands are listed in program.ts. This file loads next to nothing, to give `check` a head start.
import { markOwnProcesses } from './monitor/processes.ts';
import { takeHeadStart } from './probing/head-start.ts';

markOwnProcesses();
takeHeadStart(process.argv.slice(2));
await import('./program.ts');
