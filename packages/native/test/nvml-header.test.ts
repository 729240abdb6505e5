import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const headers = [process.env.NVML_INCLUDE, `${process.env.CUDA_HOME ?? '/usr/local/cuda'}/include`].find(
  (folder) => existsSync(`${folder}/nvml.h`),
);

it.skipIf(!headers)('declares NVML as nvml.h does (NVML_INCLUDE names its folder)', () => {
  const source = fileURLToPath(new URL('nvml-header.cc', import.meta.url));
  const args = ['-std=c++17', '-fsyntax-only', '-w', `-I${headers}`, source];
  expect(spawnSync('c++', args, { encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
});
