// Versioned records in the browser's storage, which may be corrupt, full, blocked or written by a later release.

export type Store = Pick<Storage, "getItem" | "setItem">;

export interface SavedRecord {
  /** The stored fields, unchecked. Empty if there are none of this version. */
  read(): Record<string, unknown>;
  /** Does nothing where storage is blocked, or holds a newer version. */
  write(fields: object): void;
}

/** `open` is a function because merely naming `localStorage` throws where it is blocked. */
export function savedRecord(key: string, version: number, open = (): Store => localStorage): SavedRecord {
  function stored(): Record<string, unknown> {
    try {
      return { ...JSON.parse(open().getItem(key) ?? "{}") };
    } catch {
      return {};
    }
  }

  return {
    read(): Record<string, unknown> {
      const record = stored();
      return record.version === version ? record : {};
    },
    write(fields: object): void {
      const found = stored().version;
      if (typeof found === "number" && found > version) return;
      try {
        open().setItem(key, JSON.stringify({ version, ...fields }));
      } catch {
        // The values still hold until the page closes.
      }
    },
  };
}
