import type { ComponentType } from 'react';
import { SilenceButton } from '../../alerts/silence-button.tsx';
import { RecheckMany } from '../../rechecks/recheck-many.tsx';

/** What can be done with any set of nodes. */
export const SELECTION_ACTIONS: Readonly<Record<string, ComponentType<{ hostList: string }>>> = {
  recheck: RecheckMany,
  silence: SilenceButton,
};
