import { FileError } from "../../../protocol/file_error.ts";
import { quote } from "../../../protocol/quote.ts";

const MAX_CHOICES = 40;

/** Throws a fault at a line of the file, counted from 1. */
export type Refuse = (line: number, cause: string) => never;

export function atLine(line: number, text: string): string {
  return `line ${line}: ${text}`;
}

export function refuseIn(file: string): Refuse {
  return (line, cause) => {
    throw new FileError(file, atLine(line, cause));
  };
}

/** Things that a message offers, already quoted or labelled. */
export function listChoices(choices: string[]): string {
  const more = choices.length > MAX_CHOICES ? `, and ${choices.length - MAX_CHOICES} more` : "";
  return choices.slice(0, MAX_CHOICES).join(", ") + more || "none";
}

/** For what can be chosen by name or by index: `0 "root", 1 "mast"`. */
export function listByIndex(items: readonly { name: string }[]): string {
  return listChoices(items.map(({ name }, index) => name ? `${index} ${quote(name)}` : `${index}`));
}
