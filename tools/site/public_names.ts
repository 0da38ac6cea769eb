// Names for the user's files that keep them in their places beside each other, but do not say where on the disk.

/**
 * Names each of the absolute `paths` as if the deepest folder that they share were `folder`. Files that share
 * none, such as one in /home and one in /tmp, go into separate trees, unless a `named` one may refer across.
 */
export function publicNames(folder: string, paths: string[], named: string[]): (path: string) => string {
  const namedTops = named.map(topFolder);
  const refersAcross = named.some((path) => /\.json$/i.test(path)) ||
    paths.some((path) => !namedTops.includes(topFolder(path)));
  const treeOf = (path: string): string => refersAcross ? "" : topFolder(path);
  const trees = [...new Set(paths.map(treeOf))];
  const depths = trees.map((tree) => sharedDepth(paths.filter((path) => treeOf(path) === tree)));

  return (path) => {
    const index = trees.indexOf(treeOf(path));
    return [index > 0 ? `${folder}${index + 1}` : folder, ...path.split("/").slice(depths[index])].join("/");
  };
}

function topFolder(path: string): string {
  return path.split("/", 2).join("/");
}

/** How many leading folders all the paths have in common. */
function sharedDepth(paths: string[]): number {
  const [first, ...others] = paths.map((path) => path.split("/").slice(0, -1));
  const depth = first.findIndex((name, index) => others.some((other) => other[index] !== name));
  return depth < 0 ? first.length : depth;
}
