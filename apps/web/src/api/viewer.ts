import { hasRole, type UserRole, type Viewer } from '@gpuvitals/protocol';
import { createContext, useContext } from 'react';

export const ViewerContext = createContext<Viewer | undefined>(undefined);

/** Pages are drawn only for someone who is signed in. */
export function useViewer(): Viewer {
  return useContext(ViewerContext) as Viewer;
}

/** For hiding what the server would refuse anyway. */
export function useCan(role: UserRole): boolean {
  return hasRole(useViewer().role, role);
}
