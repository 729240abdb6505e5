import type { ComponentType } from 'react';
import { SilenceButton } from '../../alerts/silence-button.tsx';
import { StartCampaign, StartPairs } from '../../rechecks/start-campaign.tsx';

/** What can be done with any set of nodes. */
export const SELECTION_ACTIONS: Readonly<Record<string, ComponentType<{ hostList: string }>>> = {
  recheck: StartCampaign,
  pairs: StartPairs,
  silence: SilenceButton,
};
