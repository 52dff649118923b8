// Colours a grammar by its look. It is the same for every notation, and decides nothing.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const TOKENS: [RegExp, string | null][] = [
  [/^(\/\/.*|\/\*.*?(\*\/|$))/, "comment"],
  [/^("([^"\\]|\\.)*"|'([^'\\]|\\.)+')/, "string"],
  [/^(->|→|⟶|::=|%%|%[a-z]+|ε|\|(?!\|))/, "keyword"],
  [/^\.\p{L}[\p{L}\p{N}_]*/u, "propertyName"],
  [/^\p{Lu}[\p{L}\p{N}_]*['′]*/u, "typeName"],
  [/^([\p{L}_][\p{L}\p{N}_]*['′]*|\|\|)/u, null],
];

function token(stream: StringStream): string | null {
  if (stream.sol() && stream.match(/^\s*#(?!\[).*/)) return "comment";
  const found = TOKENS.find(([pattern]) => stream.match(pattern));
  if (!found) stream.next();
  return found?.[1] ?? null;
}

export const highlighting = [
  StreamLanguage.define({ token, languageData: { commentTokens: { line: "//" } } }),
  syntaxHighlighting(HighlightStyle.define([
    { tag: tags.comment, color: "var(--faint)" },
    { tag: tags.string, color: "var(--good)" },
    { tag: tags.keyword, color: "var(--keyword)", fontWeight: "600" },
    { tag: tags.propertyName, color: "var(--accent)" },
    { tag: tags.typeName, fontWeight: "600" },
  ])),
];
