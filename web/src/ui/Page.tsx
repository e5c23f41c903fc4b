import { type ReactNode, useEffect, useId } from "react";

interface Props {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, actions, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Dryrack`;
  }, [title]);
  return (
    <div className="stack">
      <div className="heading">
        <h1>{title}</h1>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Card({ title, lead, actions, children }: Props & { lead?: ReactNode }) {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <div className="heading">
        <div className="row lead">
          <h2 id={id}>{title}</h2>
          {lead}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Holds what may be wider than the page, and lets the keyboard scroll it. */
export function Scroll({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: only a focused box can be scrolled with the arrow keys.
    <section className="scroll" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
