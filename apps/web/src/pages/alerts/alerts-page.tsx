import type { Alert } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { AlertActions, AlertNotes } from '../../alerts/handling.tsx';
import { ALERT_STATE_WORDS, useAlerts } from '../../alerts/use-alerts.ts';
import { Page, Panel } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { SimulatedTag, Status } from '../../components/status.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { Ago } from '../../components/time.tsx';
import { FindingPlace } from '../../findings/finding-card.tsx';
import { ReceiversPanel } from './receivers-panel.tsx';
import { SilencesPanel } from './silences-panel.tsx';

const COLUMNS: Column<Alert>[] = [
  {
    title: 'Verdict',
    value: ({ finding }) => finding.verdict,
    render: ({ finding }) => <Status state={finding.verdict} />,
  },
  {
    title: 'Where',
    value: ({ finding }) => finding.node,
    render: ({ finding }) => (
      <span className="status">
        <FindingPlace finding={finding} /> {finding.simulated && <SimulatedTag />}
      </span>
    ),
  },
  {
    title: 'What',
    value: ({ finding }) => finding.message,
    render: (alert) => (
      <>
        <span title={alert.finding.message}>{alert.finding.title}</span>{' '}
        <small>{alert.finding.subject}</small>
        <AlertNotes alert={alert} />
      </>
    ),
  },
  {
    title: 'Opened',
    value: ({ finding }) => finding.openedAt,
    render: ({ finding }) => <Ago at={finding.openedAt} />,
  },
  {
    title: 'Alert',
    value: ({ state, flapping }) => `${ALERT_STATE_WORDS[state]}${flapping ? ', flapping' : ''}`,
  },
  { title: 'Actions', render: (alert) => <AlertActions alert={alert} /> },
];

function worstFirst({ finding: a }: Alert, { finding: b }: Alert): number {
  return a.verdict.localeCompare(b.verdict) || b.openedAt.localeCompare(a.openedAt);
}

export function AlertsPage(): ReactNode {
  return (
    <Page title="Alerts">
      <Panel title="Open findings" note="and whether anyone has been told">
        <Loaded query={useAlerts()}>
          {({ alerts }) => (
            <Table
              name="Alerts"
              columns={COLUMNS}
              rows={alerts.toSorted(worstFirst)}
              keyOf={({ finding }) => finding.id}
              empty="No finding is open."
              pageSize={20}
            />
          )}
        </Loaded>
      </Panel>
      <SilencesPanel />
      <ReceiversPanel />
    </Page>
  );
}
