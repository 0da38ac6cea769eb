const MAX_QUOTED_LENGTH = 100;

/** A value from a file, made fit for a one-line message. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return value === undefined ? "nothing" : String(value);
  const cut = value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}...` : value;
  return `"${cut.replace(/\p{Cc}/gu, " ")}"`;
}
