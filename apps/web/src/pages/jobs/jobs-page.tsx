import type { FormEvent, ReactNode } from 'react';
import { Field, textOf } from '../../components/fields.tsx';
import { Page, Panel } from '../../components/layout.tsx';
import { JobsTable } from '../../scheduler/jobs-table.tsx';
import { useUrlState } from '../../state/url.ts';

export function JobsPage(): ReactNode {
  const [search, setSearch] = useUrlState('search');

  function onSubmit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    setSearch(textOf(new FormData(event.currentTarget), 'search') ?? '');
  }

  return (
    <Page title="Jobs">
      <form onSubmit={onSubmit}>
        <Field
          key={search}
          label="Job id, user or job name"
          name="search"
          type="search"
          defaultValue={search}
        />
      </form>
      <Panel title="On GPU nodes" note="the newest 100">
        <JobsTable
          params={{ search: search || undefined }}
          empty={
            search
              ? 'Neither the history nor the scheduler has such a job.'
              : 'Jobs show here once a scheduler is configured and runs some.'
          }
        />
      </Panel>
    </Page>
  );
}
