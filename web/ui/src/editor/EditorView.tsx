import { useEffect, useState } from "preact/hooks";
import { asFailure } from "../api/client";
import type { Failure } from "../api/types";
import { Loaded } from "../ui/feedback";
import { currentTab, loadTabs } from "./tabs";
import { Workbench } from "./Workbench";

export function EditorView() {
  const [failure, setFailure] = useState<Failure>();
  const tab = currentTab.value;

  useEffect(() => {
    const load = () => loadTabs().catch((error) => setFailure(asFailure(error)));
    if (!currentTab.value && !failure) load();
    addEventListener("focus", load);
    return () => removeEventListener("focus", load);
  }, [failure]);

  return (
    <Loaded from={{ value: tab, failure: tab ? undefined : failure, reload: () => setFailure(undefined) }}>
      {(loaded) => <Workbench tab={loaded} />}
    </Loaded>
  );
}
