import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { configSchema } from '@gpuvitals/config';
import * as native from '@gpuvitals/native';
import { onTestFinished, vi } from 'vitest';
import { createStandInNode } from '../../../../test/support/nvml-stand-in.ts';
import { scratchFolder } from '../../../../test/support/scratch.ts';
import { runProbes } from '../../src/probing/run-probes.ts';

const standIn = (name) => fileURLToPath(new URL(`mps-stand-in/${name}`, import.meta.url));

/** Four GPUs, with scripts in place of the MPS control program and our CUDA client. test/gpu has the real ones. */
export function mpsNode({ client = standIn('gpuvitals-mps-client') } = {}) {
  const folder = scratchFolder();
  const [pipes, privateFolder, log] = ['pipes', 'private', 'log'].map((name) => join(folder, name));
  for (const each of [pipes, privateFolder]) mkdirSync(each);
  writeFileSync(log, '');
  const nvml = createStandInNode(join(folder, 'nvml'));
  const env = { ...nvml.env, CUDA_MPS_PIPE_DIRECTORY: pipes, MPS_STAND_IN_LOG: log };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { nativePath } = native;
  vi.spyOn(native, 'nativePath').mockImplementation((file) =>
    file.includes('mps') ? client : nativePath(file),
  );
  onTestFinished(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });

  return {
    folder,
    nvml,
    pipes,
    startSiteDaemon(...states) {
      for (const name of ['control', ...states]) writeFileSync(join(pipes, name), '');
    },
    breakClients(fault, gpu?) {
      vi.stubEnv('MPS_STAND_IN_FAULT', fault);
      if (gpu !== undefined) vi.stubEnv('MPS_STAND_IN_GPU', nvml.uuid(gpu));
    },
    /** What the control program was told, each after its pipe directory. */
    commands: () => readFileSync(log, 'utf8').split('\n').filter(Boolean),
    privateFolders: () => readdirSync(privateFolder),
    async run(id, { params = {}, settings = {}, ...options } = {}) {
      const config = configSchema.parse({
        ...settings,
        agent: { state: join(folder, 'state') },
        mps: {
          control: standIn('nvidia-cuda-mps-control'),
          privateFolder,
          answerWithinS: 30,
          ...settings.mps,
        },
      });
      const probes = [{ id, params }];
      const [run] = await runProbes({ config, node: 'n1', recheck: null, typed: true, probes, ...options });
      return run;
    },
  };
}
