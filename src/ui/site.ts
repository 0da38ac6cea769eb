// What the page is to load. `serve` and `build` write it beside the page.

export const SITE_FILE = "site.json";

export interface SiteManifest {
  /** A FileTable of URLs, relative to the page: each built-in file as `assets/NAME`, and the user's. */
  files: Record<string, string>;
  /** Paths in `files`. Empty or null where the user named nothing. */
  hero: string[];
  sword: string | null;
  level: string | null;
  enemy?: string;
}
