// Uses the page as a reader does, through events and the DOM. `page.rs` names the scenario.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((found) => found.textContent);
const withText = (selector, text) => all(selector).find((found) => found.textContent === text);
const linked = (list) => all(`#details .${list} .link`).map((found) => found.lastChild.textContent);
const sourceMarked = (mark) => texts(`#source .${mark}`).join("");
const boxes = () => all(".box").map((box) => box.getBoundingClientRect());

const fire = (target, Type, type, options) => target.dispatchEvent(new Type(type, { bubbles: true, cancelable: true, ...options }));
const click = (target) => fire(target, MouseEvent, "click");
const point = (target) => fire(target, PointerEvent, "pointerover");
const press = (...keys) => keys.forEach((key) => fire(document.activeElement, KeyboardEvent, "keydown", { key }));

function same(actual, expected) {
  [actual, expected] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (actual !== expected) throw new Error(`${actual} is not ${expected}`);
}

function boxesAreApart() {
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  same(boxes().some((a, index, rest) => rest.slice(0, index).some((b) => overlap(a, b))), false);
}

function highlighting() {
  point(withText(".value", "↑ val = 115"));
  same(sourceMarked("hover"), "23 * 5");
  point(withText("#source span", "5"));
  same(texts(".node.hover .label"), ['num "5"']);
  click(withText("#source span", "4"));
  same([texts(".node.chosen .label"), sourceMarked("chosen")], [['num "4"'], "4"]);
}

function dependencies() {
  click(all(".value").filter((row) => row.textContent === "↑ val = 119")[1]);
  same(one(".equation").textContent.startsWith("E.val = E1.val.checked_add(T.val)"), true);
  same([linked("reads"), linked("readers")], [["E.val = 115", "T.val = 4"], ["L.val = 119"]]);
  same([all(".arrow.read").length, all(".arrow.reader").length], [2, 1]);
  click(one(".reads .link"));
  same([texts(".result"), sourceMarked("chosen")], [["E.val = 115"], "23 * 5"]);
}

function stepping() {
  press("Escape");
  for (let step = 1; step <= 12; step++) {
    click(one("#forward"));
    same([all(".value.pending").length, one("#count").textContent], [12 - step, `${step} of 12 values`]);
    same(all(".value.read.pending").length, 0);
  }
  same(texts(".result"), ["L.val = 119"]);
  press("p");
  same(texts(".value.pending"), ["↑ val = …"]);
  press("Escape");
}

function foldingAndKeys() {
  one("#tree").focus();
  press("Home", "ArrowDown", "Enter");
  same([texts(".label"), texts(".folded .fold")], [["L", "E", '"$"'], ["+12"]]);
  click(withText("#source span", "23"));
  same(all(".node").length, 15);
  click(one(".fold"));
  same(texts(".label"), ["L"]);
  press("u", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "v");
  same(texts(".result"), ["T.val = 4"]);
  one("#source").focus();
  press("ArrowRight", "ArrowLeft", "ArrowLeft");
  same(sourceMarked("chosen"), "5");
}

function panningAndZooming() {
  press("0");
  const [before] = boxes();
  fire(one("#tree"), PointerEvent, "pointerdown", { clientX: 600, clientY: 300 });
  fire(one("#tree"), PointerEvent, "pointermove", { clientX: 640, clientY: 320 });
  fire(one("#tree"), PointerEvent, "pointerup");
  same([boxes()[0].x - before.x, boxes()[0].y - before.y].map(Math.round), [40, 20]);
  fire(one("#tree"), WheelEvent, "wheel", { deltaY: -100, clientX: before.x, clientY: before.y });
  same(boxes()[0].width > before.width, true);
  press("0", "-");
  same(boxes()[0].width < before.width, true);
}

function themes() {
  const paper = () => getComputedStyle(document.body).backgroundColor;
  const first = paper();
  press("t");
  same([first, paper()].sort(), ["rgb(21, 24, 30)", "rgb(255, 255, 255)"]);
}

const scenarios = {
  explore() {
    same([all(".node").length, one("#omitted").hidden], [15, true]);
    const leaves = all(".token .label").sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x);
    same(leaves.map((leaf) => leaf.textContent), ['num "23"', '"*"', 'num "5"', '"+"', 'num "4"', '"$"']);
    for (const part of [boxesAreApart, highlighting, dependencies, stepping, foldingAndKeys, panningAndZooming, themes]) part();
  },

  declarations() {
    boxesAreApart();
    same(texts("#source .line, #source .message"), ["real a,", " b, a", "error: `a` is declared twice"]);
    same([texts(".line .error"), all(".badge").length], [["a"], 1]);
    press("d");
    same(texts("#details h2")[0], "Token at 2:5");
    click(one(".value.inherited"));
    same(linked("reads"), ["T.type = real"]);
  },

  awkward() {
    same(texts(".line"), ["é🦀 漢字", "</" + "script><b>x <" + "!--<" + "script>", "\t\"'&amp; \\u{1b}[31m last", ""]);
    same([all("b").length, all("script").length, all("#source .message").length], [0, 3, 2]);
    for (const [word, place] of [["漢字", "1:4"], ["last", "3:16"]]) {
      click(withText("#source span", word));
      same([texts(".node.chosen .label"), texts("#details h2")[0]], [[`word "${word}"`], `Token at ${place}`]);
      press("ArrowUp");
      same(sourceMarked("chosen"), word);
    }
    press("0");
    for (const text of all(".node text:not(.fold text, .badge + text)")) {
      same(text.getBBox().width < text.closest(".node").querySelector(".box").getBBox().width, true);
    }
  },

  large() {
    same([one("#omitted").hidden, linked("values")], [true, ["L.val = 4007"]]);
    for (const key of ["Escape", "0", "n", "Home", "Enter", "Enter", ..."------------"]) {
      press(key);
      same(all("#scene *").length < 5000, true);
    }
    click(one("#source span"));
    same(texts(".node.chosen .label"), ['num "1"']);
    boxesAreApart();
  },

  oversized() {
    // 50,005 items of two nodes, one value and one line each, under one root.
    const notice = one("#omitted");
    same([notice.hidden, notice.textContent.split(/: |\. /)[2]], [false, "50,011 nodes, 6 values, 10 source bytes"]);
    same(texts(".cut").includes("6 cut"), true);
  },
};

function run(scenario) {
  let verdict = "passed";
  addEventListener("error", ({ error }) => { verdict = error.stack; });
  try {
    scenarios[scenario]();
  } catch (error) {
    verdict = error.stack;
  }
  document.body.dataset.verdict = verdict;
}
