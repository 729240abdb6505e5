import type { ReactNode } from 'react';
import { CommandLine } from '../../components/fields.tsx';
import { Panel } from '../../components/layout.tsx';

export function FirstNode(): ReactNode {
  return (
    <Panel title="No nodes yet">
      <p>On this server, make a token for your nodes:</p>
      <CommandLine>{"gpuvitals token create --role agent --nodes 'gpu[01-16]' > agent.token"}</CommandLine>
      <p>Copy that file to a node, and start its agent. The node appears here as soon as it connects.</p>
      <CommandLine>{`gpuvitals-agent run --server ${document.baseURI} --token-file agent.token`}</CommandLine>
    </Panel>
  );
}
