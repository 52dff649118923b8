// Makes elements. Strings become text and never markup, so a user's text stays text.

export type Content = Node | string;

/** The most characters of one text that are laid out. */
const MAX_TEXT = 100_000;

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Content | Content[])[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children.flat()) made.append(typeof child === "string" ? shortened(child) : child);
  return made;
}

export function button(label: Content | Content[], action: () => void): HTMLButtonElement {
  const made = element("button", "", label);
  made.addEventListener("click", action);
  return made;
}

export function options(titles: Record<string, string>): HTMLOptionElement[] {
  return Object.entries(titles).map(([value, title]) => new Option(title, value));
}

/** A message of the workbench, with what it has in backticks set as code. */
export function prose(message: string): Content[] {
  const parts = shortened(message, 2_000).split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 ? element("code", "", part) : part));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function shortened(text: string, most = MAX_TEXT): string {
  return text.length > most ? `${text.slice(0, most)}… (${plural(text.length - most, "more character")})` : text;
}
