import { runProgram } from '@gpuvitals/config';
import { Command } from 'commander';

await runProgram(new Command('gpuvitals').description('Finds the sick and slow nodes of a GPU cluster.'), []);
