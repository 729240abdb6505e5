import type { ReactNode } from 'react';
import { request } from '../api/request.ts';
import { useCan } from '../api/viewer.ts';
import { FormButton } from '../components/dialog.tsx';
import { chosenProbes, ProbeChoice } from './probe-choice.tsx';

export function RecheckMany({ hostList }: { hostList: string }): ReactNode {
  if (!useCan('operator')) return null;
  return (
    <FormButton
      label="Recheck…"
      title={`Recheck ${hostList}`}
      submitLabel="Start"
      submit={async (form) => request('POST', '/rechecks', { nodes: hostList, probes: chosenProbes(form) })}
      result={() => <p>It is stored. Each node's page shows what it waits for, and then its results.</p>}
    >
      <ProbeChoice />
    </FormButton>
  );
}
