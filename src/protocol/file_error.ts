/** A fault in a user's file. The message is one line, `file: cause`, fit to show as it is. */
export class FileError extends Error {
  override readonly name = "FileError";

  constructor(readonly file: string, readonly reason: string) {
    super(`${file}: ${reason}`);
  }
}
