import { LIMITS } from '@gpuvitals/protocol';
import { z } from 'zod';

function days(byDefault: number, what: string): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(LIMITS.queryDays).default(byDefault).describe(`Days to keep ${what}.`);
}

const retentionSchema = z
  .strictObject({
    readings: days(2, 'every reading'),
    fiveMinutes: days(14, 'five-minute summaries'),
    hours: days(90, 'hourly summaries'),
    days: days(1826, 'daily summaries'),
  })
  .refine(
    (kept) => kept.readings <= kept.fiveMinutes && kept.fiveMinutes <= kept.hours && kept.hours <= kept.days,
    'each tier must be kept at least as long as the finer one before it',
  );
export type Retention = z.infer<typeof retentionSchema>;

export const telemetrySettingsSchema = z.strictObject({
  retentionDays: retentionSchema.prefault({}),
  dcgmNames: z
    .boolean()
    .default(false)
    .describe("Also give GPU readings in /metrics under dcgm-exporter's names and labels."),
});
