import { createProfileLookup, type ProfileLookup } from '@gpuvitals/protocol';
import { createReferenceLookup, type ReferenceLookup } from './references.ts';
import type { AnalysisSettings } from './settings.ts';
import { SHIPPED_REFERENCES } from './shipped-references.ts';

export interface Lookups {
  profileOf: ProfileLookup;
  configured: ReferenceLookup;
  shipped: ReferenceLookup;
}

// The server judges every arriving run, and host lists may name thousands of nodes.
const built = new WeakMap<AnalysisSettings, Lookups>();

export function lookupsOf(settings: AnalysisSettings): Lookups {
  let lookups = built.get(settings);
  if (!lookups) {
    const { references, shippedReferences } = settings.judging;
    const profileOf = createProfileLookup(settings.profiles);
    const ofWholeGpu = createReferenceLookup(shippedReferences ? SHIPPED_REFERENCES : [], profileOf);
    const shipped: ReferenceLookup = (node, measurement) =>
      measurement.model?.includes('MIG') ? undefined : ofWholeGpu(node, measurement);
    lookups = { profileOf, shipped, configured: createReferenceLookup(references, profileOf) };
    built.set(settings, lookups);
  }
  return lookups;
}
