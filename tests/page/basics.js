// Scenarios for the panes and the keys, for awkward text and for large trees.

import { all, boxes, boxesAreApart, click, fire, linked, one, present, press, same, sourceMarked, textOf, texts, title, withText } from "./driver.js";

function highlighting() {
  fire(withText(".value", "↑ val = 115"), PointerEvent, "pointerover");
  same(sourceMarked("hover"), "23 * 5");
  fire(withText("#source span", "5"), PointerEvent, "pointerover");
  same(texts(".node.hover .label"), ['num "5"']);
  click(withText("#source span", "4"));
  same([texts(".node.chosen .label"), sourceMarked("chosen")], [['num "4"'], "4"]);
}

function dependencies() {
  click(all(".value").filter((row) => textOf(row) === "↑ val = 119")[1]);
  same(textOf(one(".equation")).startsWith("E.val = E1.val.checked_add(T.val)"), true);
  same([linked("reads"), linked("readers")], [["E.val = 115", "T.val = 4"], ["L.val = 119"]]);
  same([all(".arrow.read").length, all(".arrow.reader").length], [2, 1]);
  click(one(".reads .link"));
  same([texts(".result"), sourceMarked("chosen")], [["E.val = 115"], "23 * 5"]);
}

function stepping() {
  press("Escape");
  for (let step = 1; step <= 12; step++) {
    click(one("#forward"));
    same([all(".value.pending").length, texts("#count")], [12 - step, [`${step} of 12 values`]]);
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

export function explore() {
  same([all(".node").length, one("#omitted").hidden], [15, true]);
  const leaves = all(".token .label").sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x);
  same(leaves.map(textOf), ['num "23"', '"*"', 'num "5"', '"+"', 'num "4"', '"$"']);
  for (const part of [boxesAreApart, highlighting, dependencies, stepping, foldingAndKeys, panningAndZooming, themes]) part();
}

export function declarations() {
  boxesAreApart();
  same(texts("#source .line, #source .message"), ["real a,", " b, a", "error: `a` is declared twice"]);
  same([texts(".line .error"), all(".badge").length], [["a"], 1]);
  press("d");
  same(title(), "Token at 2:5");
  click(one(".value.inherited"));
  same(linked("reads"), ["T.type = real"]);
}

export function labels() {
  same(one("#source .message").firstChild?.textContent, "error[twice]: `A` is declared twice");
  click(withText("#source .elsewhere", "1:1: first declared here"));
  same(title(), "Node at 1:1");
  press("d");
  same(title(), "Node at 2:1");
  click(one("#details .elsewhere"));
  same(title(), "Node at 1:1");
}

export function files() {
  same(texts(".file-name"), ["<b>", "a", "c"]);
  same(all(".line").map((line) => line.getAttribute("data-number")), ["1", "2", "1", "2", "1", "2"]);
  same(texts("#source span.error"), ["bad"]);
  click(withText("#source span", "bad"));
  same([title(), sourceMarked("chosen")], ["Token at c:2:2", "bad"]);
}

export function awkward() {
  // Whole, these tags would end the script that this is in.
  same(texts(".line"), ["é🦀 漢字", "</" + "script><b>x <" + "!--<" + "script>", "\t\"'&amp; \\u{1b}[31m last", ""]);
  same([all("main b:not(#round)").length, all("script").length, all("#source .message").length], [0, 3, 2]);
  for (const [word, place] of [["漢字", "1:4"], ["last", "3:16"]]) {
    click(withText("#source span", word));
    same([texts(".node.chosen .label"), title()], [[`word "${word}"`], `Token at ${place}`]);
    press("ArrowUp");
    same(sourceMarked("chosen"), word);
  }
  click(withText("#source span", "\\u{1b}[31m"));
  press("ArrowUp", "v");
  same(texts(".result"), ["Item.copy = \\u{1b}[31m"]);
  for (const text of all(".node text:not(.fold text, .badge + text)")) {
    const box = present(text.closest(".node")?.querySelector(".box"), "box");
    same(text.getBoundingClientRect().width < box.getBoundingClientRect().width, true);
  }
}

export function large() {
  same([one("#omitted").hidden, linked("values")], [true, ["L.val = 4007"]]);
  for (const key of ["Escape", "0", "n", "Home", "Enter", "Enter", ..."------------"]) {
    press(key);
    same(all("#scene *").length < 5000, true);
  }
  click(one("#source span"));
  same(texts(".node.chosen .label"), ['num "1"']);
  boxesAreApart();
}

export function oversized() {
  // 50,005 items of two nodes, one value and one line each, under one root.
  const notice = one("#omitted");
  same([notice.hidden, textOf(notice).split(/: |\. /)[2]], [false, "50,011 nodes, 6 values, 10 source bytes"]);
  press("Home");
  same(texts(".cut").includes("6 cut"), true);
}
