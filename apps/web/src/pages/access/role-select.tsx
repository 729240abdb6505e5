import type { Role } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { Select } from '../../components/fields.tsx';

const POWERS: Record<Role, string> = {
  viewer: 'sees everything',
  operator: 'also rechecks, silences and takes nodes offline',
  admin: 'also manages users and tokens',
  agent: 'reports for its nodes, and reads nothing',
};

export function RoleSelect({ roles, current }: { roles: readonly Role[]; current?: Role }): ReactNode {
  return (
    <Select label="Role" name="role" defaultValue={current}>
      {roles.map((role) => (
        <option key={role} value={role}>
          {role}: {POWERS[role]}
        </option>
      ))}
    </Select>
  );
}
