import type { ProbeOrder, Reading, Run } from '@gpuvitals/protocol';
import type { Transaction } from '../database/database.ts';

/**
 * When the recheck began on this node, if it has passed there: every probe ran, none failed, and together they
 * reached every GPU. A warning has a finding of its own, and does not keep a repaired node out.
 */
export async function passedRecheckAt(
  db: Transaction,
  id: string,
  reading: Reading,
): Promise<number | undefined> {
  const recheck = await db.recheck.findUnique({ where: { id }, select: { probes: true } });
  const rows = await db.run.findMany({ where: { recheck: id, node: reading.node } });
  if (!recheck || rows.length < (recheck.probes as ProbeOrder[]).length) return undefined;

  const runs = rows.map(({ detail, ...row }) => ({
    ...(detail as Pick<Run, 'gpus' | 'notApplicable'>),
    ...row,
  }));
  const isClean = runs.every(
    (run) => run.verdict !== 'fail' && (run.outcome === 'done' || run.notApplicable),
  );
  const tested = runs.flatMap(({ gpus }) => gpus);
  const isWhole = reading.gpus.every(
    (gpu) =>
      gpu.mig?.enabled ||
      tested.some(({ uuid, index }) => (uuid && gpu.uuid ? uuid === gpu.uuid : index === gpu.index)),
  );
  return isClean && isWhole && tested.length > 0
    ? Math.min(...runs.map(({ time }) => time.getTime()))
    : undefined;
}
