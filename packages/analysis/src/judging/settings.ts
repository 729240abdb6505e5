import { hostListSchema, labelsSchema, type Profile } from '@gpuvitals/protocol';
import { z } from 'zod';

export const referenceSchema = z.strictObject({
  metric: z.string().min(1).describe('The metric, such as `launch.sync`.'),
  labels: labelsSchema.optional().describe('Only for measurements that carry these labels.'),
  nodes: hostListSchema.optional().describe('Only for these nodes, as a host list.'),
  profile: z.string().optional().describe('Only for the nodes of this profile.'),
  model: z
    .string()
    .default('*')
    .describe('Only for GPUs whose name holds these words, such as `A100 40GB`. `*` is any.'),
  value: z.number().positive().describe("The expected value, in the metric's unit."),
  tolerancePercent: z.number().min(0).default(10).describe('How much worse a result may be. Better passes.'),
  verdict: z.enum(['warn', 'fail']).default('fail').describe('What a result past the tolerance gets.'),
  source: z.string().optional().describe('Where the value comes from, for the finding.'),
});
export type Reference = z.infer<typeof referenceSchema>;

export const judgingSettingsSchema = z.strictObject({
  references: z
    .array(referenceSchema)
    .default([])
    .describe('Expected values, looked up by node, then profile, then GPU model, then `*`.'),
  shippedReferences: z
    .boolean()
    .default(true)
    .describe('Use the built-in V100, A100 and H100 values where there is no reference and no fleet.'),
});
export type JudgingSettings = z.infer<typeof judgingSettingsSchema>;

/** The part of the configuration that judging reads. The whole configuration will do. */
export interface AnalysisSettings {
  profiles: readonly Profile[];
  judging: JudgingSettings;
}
