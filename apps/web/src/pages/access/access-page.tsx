import type { ReactNode } from 'react';
import { Page } from '../../components/layout.tsx';
import { TokensPanel } from './tokens-panel.tsx';
import { UsersPanel } from './users-panel.tsx';

export function AccessPage(): ReactNode {
  return (
    <Page title="Users and tokens">
      <UsersPanel />
      <TokensPanel />
    </Page>
  );
}
