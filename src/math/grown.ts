/** A longer copy of some floats, with zeros after them. */
export function grown<Floats extends Float32Array | Float64Array>(old: Floats, length: number): Floats {
  const copy = new (old.constructor as new (length: number) => Floats)(length);
  copy.set(old);
  return copy;
}
