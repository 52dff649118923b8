// Hands work out of the page: as a link, or as a file.

import { byId, element } from "../dom";
import { toFragment } from "../work/link";
import type { Work } from "../work/work";
import { notify } from "./notice";

export async function share(work: Work) {
  const fragment = await toFragment(work);
  if (!fragment) return notify("This work is too large for a link. Copy its text instead.");
  const field = byId<HTMLInputElement>("link-text");
  field.value = location.href.split("#")[0] + fragment;
  byId("link-note").textContent = "";
  byId<HTMLDialogElement>("link").showModal();
  field.select();
  const copied = await navigator.clipboard?.writeText(field.value).then(() => "Copied.", () => undefined);
  const local = location.protocol === "file:" ? " It names a file on this computer. Others can put the part from # on after the address of their own copy." : "";
  byId("link-note").textContent = (copied ?? "Copy it from here.") + local;
}

export function save(name: string, text: string) {
  const link = element("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
