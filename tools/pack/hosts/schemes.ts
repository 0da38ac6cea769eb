/** Whether a name is a URL to a server. Any other is a path on its disk, where a colon may be part of a name. */
export function hasScheme(name: string): boolean {
  return /^((https?|file):\/|data:|blob:|footwork:)/i.test(name);
}
