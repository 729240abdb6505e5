import { type ReactNode, useId } from 'react';
import './layout.css';

interface PageProps {
  title: string;
  /** Beside the title: a status, tags, a line of facts. */
  summary?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, summary, actions, children }: PageProps): ReactNode {
  return (
    <div className="stack">
      <title>{`${title} · gpuvitals`}</title>
      <div className="page-head">
        <h1>{title}</h1>
        <div className="row grow">{summary}</div>
        <div className="row">{actions}</div>
      </div>
      {children}
    </div>
  );
}

interface PanelProps {
  title: string;
  /** Quiet text after the title. */
  note?: ReactNode;
  actions?: ReactNode;
  /** Takes a whole row of a `Grid`. */
  wide?: boolean;
  children: ReactNode;
}

export function Panel({ title, note, actions, wide, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section className={wide ? 'panel wide' : 'panel'} aria-labelledby={id}>
      <div className="panel-head">
        <h2 id={id}>{title}</h2>
        <span className="muted small grow">{note}</span>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Panels side by side, as many as fit. */
export function Grid({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid">{children}</div>;
}

/** Names and values. A row with no value is left out. */
export function Facts({ rows }: { rows: readonly (readonly [name: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="facts">
      {rows
        .filter(([, value]) => value !== undefined && value !== null && value !== false && value !== '')
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
