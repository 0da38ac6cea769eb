/** The knight's clips, as a `library` for `loadHero`. They are fetched only for a hero who lacks a role. */
export const DEFAULT_LIBRARY: string = new URL("../../assets/clips.glb", import.meta.url).href;
