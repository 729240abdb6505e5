import type { FaultEvent } from '@gpuvitals/protocol';
import { isoTime } from '@gpuvitals/protocol';
import { bootIdOf } from './reading.ts';
import type { Change } from './scenario.ts';
import { type GpuState, type NodeStory, stateAt } from './state.ts';

const XIDS: Partial<Record<Change['kind'], { code: number; text: string }>> = {
  'lost-gpu': { code: 79, text: 'GPU has fallen off the bus.' },
  'pending-remap': { code: 63, text: 'Row Remapper: New row marked for remapping, reset gpu to activate.' },
};

/** The Xids with which a node's faults began. */
export function eventsOf(story: NodeStory): FaultEvent[] {
  return story.changes.flatMap((change): FaultEvent[] => {
    const xid = XIDS[change.kind];
    if (!xid || !('gpu' in change)) return [];
    const state = stateAt(story, change.fromMs);
    const { slot, board } = state.gpus[change.gpu] as GpuState;
    return [
      {
        id: `sim-${story.seed}-${story.name}-xid${xid.code}-${change.fromMs}`,
        node: story.name,
        time: isoTime(change.fromMs),
        bootId: bootIdOf(state),
        kind: 'xid',
        code: xid.code,
        gpu: change.gpu,
        uuid: board.uuid,
        pci: slot.pci,
        job: state.job?.id,
        line: `NVRM: Xid (PCI:${slot.pci}): ${xid.code}, ${xid.text} (simulated)`,
      },
    ];
  });
}
