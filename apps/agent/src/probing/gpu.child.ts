// The process that holds a CUDA context. It makes the addon calls that its parent asks for, and nothing else.
import { loadAddon } from '@gpuvitals/native';
import type { WorkerReply, WorkerRequest } from './worker.ts';

const addon = loadAddon<Record<string, (options: unknown) => unknown>>();

function answer({ call, options }: WorkerRequest): WorkerReply {
  if (!addon) return { missing: 'The native addon is not built: run scripts/setup' };
  if (!addon.hasCuda)
    return { missing: 'This build has no CUDA kernels: put nvcc on PATH and run scripts/setup' };
  try {
    return { value: addon[call]?.(options) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

process.on('message', (request: WorkerRequest) => process.send?.(answer(request), () => {}));
// Handled here, a signal waits for the call in hand, so no kernel is cut short. With the GPU idle,
// the driver clears up after a kill in a third of the time that CUDA's own exit takes.
process.on('SIGTERM', () => process.kill(process.pid, 'SIGKILL'));
process.on('SIGINT', () => {});
