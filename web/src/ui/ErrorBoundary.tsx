import { Component, type ReactNode } from "react";
import { Failed } from "./states";

/** Keeps the navigation usable when a page cannot be drawn, as when an upgrade has replaced its scripts. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <Failed title="This page could not be drawn" error={error} retry={() => location.reload()} />;
  }
}
