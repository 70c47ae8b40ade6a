import { CircleUser, Compass, Moon, Search, Sun } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import { catalogChanged } from "../api/catalog";
import { login } from "../api/login";
import { MOD } from "../format";
import { route } from "../route";
import { dark, toggleTheme } from "../theme";
import { Button, IconButton } from "../ui/Button";
import { dialog, openDialog } from "../ui/dialogs";
import { Empty } from "../ui/feedback";
import { Icon } from "../ui/Icon";
import { hasMod } from "../ui/keys";
import { Menu } from "../ui/Menu";
import { Toasts } from "../ui/toasts";
import { accountActions } from "./account";
import { DropTarget } from "./DropTarget";
import { Palette } from "./Palette";
import { VIEWS } from "./views";

const openPalette = () => openDialog(<Palette />);

function onKeyDown(event: KeyboardEvent) {
  if (hasMod(event) && !event.shiftKey && event.key === "k" && !dialog.value) {
    event.preventDefault();
    openPalette();
  }
}

export function Workspace() {
  const main = useRef<HTMLElement>(null);
  const current = VIEWS.find((view) => view.id === route.value.view);

  useEffect(() => {
    document.title = current ? `${current.title} · Skep` : "Skep";
  }, [current]);

  useEffect(() => {
    const done = new AbortController();
    addEventListener("keydown", onKeyDown, done);
    // Whoever comes back from another window may have changed tables there.
    addEventListener("focus", catalogChanged, done);
    return () => done.abort();
  }, []);

  return (
    <div class="workspace">
      <header>
        <Button class="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </Button>
        <span class="brand" title={`Skep ${login.value?.version}`}>
          <img src="favicon.svg" alt="" width="22" height="22" />
          Skep
        </span>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view.id} href={`#/${view.id}`} aria-current={view === current ? "page" : undefined}>
              <Icon of={view.icon} />
              {view.title}
            </a>
          ))}
        </nav>
        <span class="grow" />
        <Button look="quiet" icon={Search} onClick={openPalette}>
          <span class="wide-only">Go to…</span>
          <kbd class="wide-only">{MOD} K</kbd>
        </Button>
        <IconButton
          icon={dark.value ? Sun : Moon}
          label={dark.value ? "Light theme" : "Dark theme"}
          onClick={toggleTheme}
        />
        <Menu title={login.value?.user ?? ""} icon={CircleUser} items={accountActions()} />
      </header>
      <main ref={main} tabIndex={-1}>
        {current ? <current.View key={current.id} /> : <Empty icon={Compass} title="There is no such page" />}
      </main>
      {dialog.value}
      <DropTarget />
      <Toasts />
    </div>
  );
}
