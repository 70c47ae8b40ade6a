import { Command, type IconNode, Plus, Table2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { withQuery } from "../address";
import { useCatalog } from "../api/catalog";
import { useSettled } from "../api/hooks";
import type { TableList } from "../api/types";
import { openInEditor } from "../editor/runs";
import { go, links } from "../route";
import { toggleTheme } from "../theme";
import { closeDialog, Modal } from "../ui/dialogs";
import { Input } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { movedIndex } from "../ui/keys";
import type { MenuItem } from "../ui/Menu";
import { accountActions } from "./account";
import { VIEWS } from "./views";

type Choice = MenuItem & { icon: IconNode };

function commands(): Choice[] {
  return [
    ...VIEWS.map(({ id, title, icon }) => ({ title, icon, run: () => go(`#/${id}`) })),
    { title: "New query", icon: Plus, run: () => openInEditor({}) },
    ...[{ title: "Switch theme", run: toggleTheme }, ...accountActions()].map((item) => ({ ...item, icon: Command })),
  ];
}

/** Reaches any view, table or command by typing a part of its name. */
export function Palette() {
  const [text, setText] = useState("");
  const [index, setIndex] = useState(0);
  const wanted = text.trim().toLowerCase();
  const search = useSettled(wanted, 80);
  const found = useCatalog<TableList>(search ? withQuery("/tables", { search, limit: 20 }) : null);
  const tables = (wanted ? (found.value?.tables ?? []) : []).map((table) => ({
    title: `${table.database}.${table.name}`,
    icon: Table2,
    run: () => go(links.table(table)),
  }));
  const choices = [...commands(), ...tables].filter(({ title }) => title.toLowerCase().includes(wanted));

  useEffect(() => document.getElementById(`choice-${index}`)?.scrollIntoView({ block: "nearest" }), [index]);

  function choose(choice: Choice | undefined) {
    if (!choice) return;
    closeDialog();
    // After this dialog has gone, since the choice may open another.
    setTimeout(choice.run);
  }

  function onKeyDown(event: KeyboardEvent) {
    const next = event.key.startsWith("Arrow") ? movedIndex(event.key, index, choices.length, "vertical") : undefined;
    if (next !== undefined) setIndex(next || 0);
    else if (event.key === "Enter") choose(choices[index]);
    else return;
    event.preventDefault();
  }

  return (
    <Modal label="Go to" look="palette">
      <Input
        role="combobox"
        aria-label="A view, table or command"
        aria-expanded
        aria-controls="choices"
        aria-activedescendant={choices[index] && `choice-${index}`}
        placeholder="Type a view, a table or a command"
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setIndex(0);
        }}
      />
      <div id="choices" role="listbox" aria-label="Choices">
        {choices.map((choice, at) => (
          <div
            key={choice.title}
            id={`choice-${at}`}
            role="option"
            aria-selected={at === index}
            onClick={() => choose(choice)}
          >
            <Icon of={choice.icon} />
            <span class="clip">{choice.title}</span>
          </div>
        ))}
      </div>
      {choices.length === 0 && <p class="muted">Nothing has that name.</p>}
    </Modal>
  );
}
