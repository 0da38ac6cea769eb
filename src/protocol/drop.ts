/** What the worker makes of the files that a player dropped. */
export type SortedDrop =
  | { kind: "composite"; path: string }
  /** `paths` and `sword` are as `loadHero` takes them. */
  | { kind: "hero"; paths: string[]; sword?: string }
  /** No character, but clips or a sword for the one that is there. */
  | { kind: "additions"; paths: string[]; sword?: string };
