import { runProgram } from '@gpuvitals/config';
import { Command } from 'commander';

await runProgram(new Command('gpuvitals-agent').description('Probes and watches the GPUs of this node.'), []);
