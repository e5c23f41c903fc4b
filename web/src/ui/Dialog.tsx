import { type ReactNode, useEffect, useId, useRef } from "react";

/** A modal dialog. The browser holds the focus inside it, and closes it on Escape. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form method="dialog" className="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </form>
    </dialog>
  );
}
