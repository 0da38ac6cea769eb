/** Something whose state memory.ts keeps as a run of numbers. Each method returns the index after the run. */
export interface Storable {
  load(numbers: Float64Array, at: number): number;
  save(numbers: Float64Array, at: number): number;
}
