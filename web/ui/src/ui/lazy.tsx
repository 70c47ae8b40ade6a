import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { Button } from "./Button";
import { Alert, Spinner } from "./feedback";

const NOT_LOADED = {
  message: "This part of the page could not be loaded.",
  hint: "The server may have stopped, or have been updated.",
};

/** A component whose code is fetched when it is first shown. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>) {
  const loaded = signal<ComponentType<P> | "failed" | undefined>(undefined);
  let isRequested = false;
  async function request() {
    isRequested = true;
    loaded.value = await load().catch(() => "failed" as const);
  }
  return (props: P) => {
    if (!isRequested) request();
    const Component = loaded.value;
    if (Component === "failed") {
      return (
        <Alert failure={NOT_LOADED}>
          <Button onClick={() => location.reload()}>Reload</Button>
        </Alert>
      );
    }
    return Component ? <Component {...props} /> : <Spinner />;
  };
}
