// The package's stand-in for src/runtime/default_library.ts. Not every bundler copies a file that a URL names, so
// the clips are a chunk of the worker's, and this is their name.
export const DEFAULT_LIBRARY: string = "footwork:assets/clips.glb";
