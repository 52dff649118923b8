// The scenario in which a parent page posts one tree after another.

import { all, chosenLabel, click, given, isInView, one, press, same, texts, withText } from "./driver.js";

/**
 * Has the parent post a message. Gives all that the parent has heard from the page.
 *
 * @param {object} message
 * @returns {Promise<unknown[]>}
 */
function fromParent(message) {
  return new Promise((resolve) => {
    window.onmessage = ({ data }) => data.heard && resolve(data.heard);
    parent.postMessage({ relay: message }, "*");
  });
}

export async function framed() {
  const [first, second] = given();
  // Only the parent is listened to.
  postMessage({ explorer: "show", data: first }, "*");
  same(await fromParent({ explorer: "embed" }), [{ explorer: "ready" }]);
  same(all(".node").length, 0);

  await fromParent({ explorer: "show", data: first });
  same([one("#source").checkVisibility(), one("#theme").checkVisibility()], [false, false]);
  withText("#attributes label", "lexval").click();
  click(withText(".value", "↑ val = 2"));
  await fromParent({ explorer: "theme", theme: "dark" });
  same(getComputedStyle(document.body).backgroundColor, "rgb(21, 24, 30)");

  const focused = document.activeElement;
  const heard = await fromParent({ explorer: "show", data: second });
  same(heard.slice(1), [{ explorer: "select", start: 4, end: 5 }]);
  same([texts(".result"), document.activeElement === focused], [["T.val = 60"], true]);
  same(texts(".value").some((text) => text.includes("lexval")), false);
  for (const box of all(".box")) isInView(box, "#tree");
  press("ArrowUp");
  same(chosenLabel(), "E");
}
