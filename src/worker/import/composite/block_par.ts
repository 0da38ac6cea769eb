// The BlockPar syntax: `Name {` ... `}`, `Key=Value` lines and `//` comments.
import { quote } from "../../../protocol/quote.ts";
import type { Refuse } from "./line_error.ts";

const MAX_NESTING = 32;

export interface Entry {
  key: string;
  value: string;
  line: number;
}

export interface Block {
  /** Empty if it has none. */
  name: string;
  line: number;
  entries: Entry[];
  blocks: Block[];
}

type Token =
  | { kind: "{" | "}"; line: number }
  | { kind: "name"; name: string; line: number }
  | ({ kind: "entry" } & Entry);

/** A value runs to the end of its line, or to a brace that closes its block. */
function valueEnd(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && depth-- === 0) return at;
  }
  return text.length;
}

function* tokensOfLine(text: string, line: number, refuse: Refuse): Generator<Token> {
  const marks = /[{}=]|$/g;
  for (let at = 0; at < text.length;) {
    marks.lastIndex = at;
    const { 0: mark, index } = marks.exec(text)!;
    const word = text.slice(at, index).trim();
    at = index + 1;
    if (mark === "=") {
      const end = valueEnd(text, at);
      const value = text.slice(at, end).trim();
      if (!word) refuse(line, 'expected a key before "="');
      if (value.endsWith("{")) {
        refuse(line, `expected Name { or Key=Value, found ${quote(`${word}=${value}`)}`);
      }
      yield { kind: "entry", key: word, value, line };
      at = end;
      continue;
    }
    if (word) yield { kind: "name", name: word, line };
    if (mark === "{" || mark === "}") yield { kind: mark, line };
  }
}

function* tokensOf(text: string, refuse: Refuse): Generator<Token> {
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    yield* tokensOfLine(line.split("//", 1)[0], index + 1, refuse);
  }
}

/** The file as one nameless block. */
export function parseBlockPar(text: string, refuse: Refuse): Block {
  const open: Block[] = [{ name: "", line: 1, entries: [], blocks: [] }];
  // A name waits for its brace, which may be on a later line.
  let heading: { name: string; line: number } | undefined;
  const refuseHeading = (): void =>
    heading && refuse(heading.line, `expected Name { or Key=Value, found ${quote(heading.name)}`);

  for (const token of tokensOf(text, refuse)) {
    const current = open.at(-1)!;
    if (token.kind === "{") {
      if (open.length > MAX_NESTING) {
        refuse(token.line, `blocks are nested past the limit of ${MAX_NESTING} levels`);
      }
      const block = { name: heading?.name ?? "", line: (heading ?? token).line, entries: [], blocks: [] };
      current.blocks.push(block);
      open.push(block);
      heading = undefined;
      continue;
    }
    refuseHeading();
    if (token.kind === "name") heading = token;
    else if (token.kind === "entry") {
      current.entries.push({ key: token.key, value: token.value, line: token.line });
    } else if (open.length === 1) refuse(token.line, 'this "}" closes no block');
    else open.pop();
  }
  refuseHeading();
  const { name, line } = open.at(-1)!;
  if (open.length > 1) {
    refuse(line, `${name ? `the block ${quote(name)}` : "this block"} is never closed: expected "}"`);
  }
  return open[0];
}
