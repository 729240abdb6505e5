import { compressHostList } from '@gpuvitals/protocol';
import { useMemo } from 'react';
import { namesIn } from '../../shell/search-results.ts';
import { useUrlState } from '../../state/url.ts';

export interface Selection {
  names: ReadonlySet<string>;
  select(names: Iterable<string>): void;
  toggle(name: string): void;
}

/** The chosen nodes, kept in the address as a host list. */
export function useSelection(): Selection {
  const [hostList, setHostList] = useUrlState('select');
  const names = useMemo(() => new Set(namesIn(hostList)), [hostList]);
  const select = (chosen: Iterable<string>): void => setHostList(compressHostList(chosen));
  return {
    names,
    select,
    toggle: (name) => select(names.has(name) ? [...names].filter((each) => each !== name) : [...names, name]),
  };
}
