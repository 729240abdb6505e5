import type { ReactNode } from 'react';
import { apiUrl, type Params } from '../api/request.ts';

interface ReportLinksProps {
  title: string;
  path: string;
  params?: Params;
}

/** Opens a report, to read or print, or saves it as one file. */
export function ReportLinks({ title, path, params }: ReportLinksProps): ReactNode {
  const href = apiUrl(path, params);
  return (
    <>
      <a className="button" href={href} target="_blank" rel="noreferrer">
        {title}
      </a>
      <a className="small" href={href} download aria-label={`Save ${title} as HTML`}>
        HTML
      </a>
    </>
  );
}

export function CaseButtons({ uuid }: { uuid: string }): ReactNode {
  const path = `/gpus/${encodeURIComponent(uuid)}/case`;
  return (
    <>
      <ReportLinks title="Vendor case" path={`${path}.html`} />
      <a className="small" href={apiUrl(`${path}.json`)} download aria-label="Save Vendor case as JSON">
        JSON
      </a>
    </>
  );
}
