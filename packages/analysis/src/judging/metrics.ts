import type { MetricDefinition } from '@gpuvitals/probes';

export type MetricTraits = Pick<MetricDefinition, 'title' | 'worse' | 'role'>;

const DURATION = /^([nuµμm]?s(ecs?)?|(nano|micro|milli)?seconds?|min(ute)?s?|h|hours?)(\/\w+)?$/;
const RATE = /(\/s(ec)?|flops?|[bf]ps|tops|hz)$/;

/** How to read a metric. Undefined where neither the registry nor the unit says which way is worse. */
export function traitsOf(metric: string, unit: string): MetricTraits | undefined {
  const plainUnit = unit.trim().toLowerCase();
  if (RATE.test(plainUnit)) return { title: metric, worse: 'lower', role: 'speed' };
  if (DURATION.test(plainUnit)) return { title: metric, worse: 'higher', role: 'speed' };
  return undefined;
}
