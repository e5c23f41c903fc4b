import { useEffect, useEffectEvent, useState } from "react";

/** Takes the files that are dropped on a target and on no target inside it, and says whether some hover over it. */
export function useDrop(target: EventTarget | null, onDrop: (dropped: DataTransfer) => void): boolean {
  const [hovering, setHovering] = useState(false);
  const handle = useEffectEvent((event: Event) => {
    const dragged = (event as DragEvent).dataTransfer;
    if (!dragged?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    setHovering(event.type === "dragover");
    // The browser lets go of what was dropped once this handler returns.
    if (event.type === "drop") onDrop(dragged);
  });
  useEffect(() => {
    const leaving = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"]) {
      target?.addEventListener(type, (event) => handle(event), { signal: leaving.signal });
    }
    return () => leaving.abort();
  }, [target]);
  return hovering;
}
