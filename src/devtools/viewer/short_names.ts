/**
 * A label for each name. One of more than `room` letters gives up the words that it shares with the start of another, since a narrow
 * panel cuts off the end, which is where such names differ. No two names get one label.
 */
export function shortNames(names: readonly string[], room: number): Map<string, string> {
  const labels = names.map((name) => {
    const shared = Math.max(0, ...names.map((other) => other === name ? 0 : sharedLength(name, other)));
    const starts = [...name.matchAll(/(?<=[\s_|:./-])[^\s_|:./-]|(?<=\p{Ll})\p{Lu}/gu)]
      .map(({ index }) => index).filter((index) => index <= shared);
    const start = starts.find((index) => name.length - index < room) ?? starts.at(-1);
    return name.length > room && start ? `…${name.slice(start)}` : name;
  });
  // Names that differ at both ends, as 1H_Chop and 2H_Chop do from 1H_Stab, keep their first word too.
  const withFirstWords = labels.map((label, index) =>
    isUnique(label, labels) ? label : /^[^\s_|:./-]*/.exec(names[index])![0] + label
  );
  return new Map(
    withFirstWords.map((
      label,
      index,
    ) => [names[index], isUnique(label, withFirstWords) ? label : names[index]]),
  );
}

function isUnique(label: string, labels: string[]): boolean {
  return labels.indexOf(label) === labels.lastIndexOf(label);
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
