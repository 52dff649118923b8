// Dark or light: as the system has it, until the reader chooses.

import { byId } from "../dom";
import { attempt } from "../work/shelf";

const KEY = "attrgram:theme";

/** `changed` hears of the theme now, and at each change. */
export function followTheme(changed: (theme: string) => void) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = attempt(() => localStorage.getItem(KEY));
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    const theme = isDark() ? "dark" : "light";
    document.documentElement.style.colorScheme = theme;
    changed(theme);
  };
  byId("theme").addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    chosen = theme;
    attempt(() => localStorage.setItem(KEY, theme));
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
