import { computed, effect, signal } from "@preact/signals";

const systemPreference = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(systemPreference.matches);
const chosen = signal(localStorage.getItem("skep.theme"));

export const dark = computed(() => (chosen.value ? chosen.value === "dark" : systemIsDark.value));

systemPreference.addEventListener("change", (event) => {
  systemIsDark.value = event.matches;
});

effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});

/** Going back to the system's theme forgets the choice, so the page follows the system again. */
export function toggleTheme() {
  const wanted = dark.value ? "light" : "dark";
  chosen.value = (wanted === "dark") === systemIsDark.value ? null : wanted;
  if (chosen.value) localStorage.setItem("skep.theme", chosen.value);
  else localStorage.removeItem("skep.theme");
}
