/** A module whose one function makes a vector. */
const SIMD_PROBE = "AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws=";

/** Throws where the worker's kernel could not run. */
export function requireSimd(): void {
  const probe = Uint8Array.from(atob(SIMD_PROBE), (character) => character.charCodeAt(0));
  if (typeof WebAssembly === "undefined" || !WebAssembly.validate(probe)) {
    throw new Error("Footwork needs WebAssembly SIMD, which this browser lacks. Try a current browser.");
  }
}
