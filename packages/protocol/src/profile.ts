import { z } from 'zod';
import { messageOf } from './errors.ts';
import { expandHostList } from './host-list.ts';

export const hostListSchema = z.string().check((context) => {
  try {
    expandHostList(context.value);
  } catch (error) {
    context.issues.push({ code: 'custom', message: messageOf(error), input: context.value });
  }
});

/** What a class of nodes should have. Every expectation is optional. */
export const profileSchema = z.strictObject({
  name: z.string().min(1).describe('A name for this class of nodes.'),
  nodes: hostListSchema.describe('Its nodes, as a host list.'),
  gpus: z.int().min(0).optional().describe('GPUs in each node.'),
  nvlinks: z.int().min(0).optional().describe('Active NVLinks of each GPU.'),
  pcieGeneration: z.int().min(1).optional().describe('PCIe generation of each GPU under load.'),
  pcieWidth: z.int().min(1).optional().describe('PCIe lanes of each GPU under load.'),
});
export type Profile = z.infer<typeof profileSchema>;

export type ProfileLookup = (node: string) => Profile | undefined;

/** A node in two profiles gets the first. */
export function createProfileLookup(profiles: readonly Profile[]): ProfileLookup {
  const byNode = new Map<string, Profile>();
  for (const profile of profiles.toReversed()) {
    for (const node of expandHostList(profile.nodes)) byNode.set(node, profile);
  }
  return (node) => byNode.get(node);
}
