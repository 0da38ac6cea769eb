// The part of @std/assert that the tests use, with the same names and signatures, over node:assert.
import nodeAssert from "node:assert/strict";

type ErrorClass<E extends Error> = abstract new (...args: never[]) => E;

export function assert(expression: unknown, message = "Expected a truthy value"): asserts expression {
  nodeAssert.ok(expression, message);
}

function withNote(message: string, note?: string): string {
  return note ? `${message}: ${note}` : message;
}

export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  try {
    nodeAssert.deepEqual(actual, expected);
  } catch (error) {
    nodeAssert.fail(withNote((error as Error).message, message));
  }
}

export function assertNotEquals<T>(actual: T, expected: T, message = "Expected different values"): void {
  nodeAssert.notDeepEqual(actual, expected, message);
}

export function assertStrictEquals<T>(actual: unknown, expected: T, message?: string): asserts actual is T {
  assert(Object.is(actual, expected), withNote(`Expected ${actual} to be ${expected}`, message));
}

export function assertAlmostEquals(
  actual: number,
  expected: number,
  tolerance = 1e-7,
  message?: string,
): void {
  const close = actual === expected || Math.abs(actual - expected) <= tolerance;
  assert(close, withNote(`Expected ${actual} to be within ${tolerance} of ${expected}`, message));
}

export function assertLess<T>(actual: T, expected: T, message?: string): void {
  assert(actual < expected, withNote(`Expected ${actual} < ${expected}`, message));
}

export function assertGreater<T>(actual: T, expected: T, message?: string): void {
  assert(actual > expected, withNote(`Expected ${actual} > ${expected}`, message));
}

export function assertStringIncludes(actual: string, expected: string, message?: string): void {
  assert(actual.includes(expected), withNote(`Expected "${actual}" to include "${expected}"`, message));
}

export function assertMatch(actual: string, expected: RegExp, message?: string): void {
  assert(expected.test(actual), withNote(`Expected "${actual}" to match ${expected}`, message));
}

function expectError<E extends Error>(
  error: unknown,
  type?: ErrorClass<E>,
  includes = "",
  message?: string,
): E {
  assert(error instanceof (type ?? Error), withNote(`Expected ${type?.name}, found ${error}`, message));
  assertStringIncludes(error.message, includes, message);
  return error as E;
}

export function assertThrows<E extends Error = Error>(
  run: () => unknown,
  type?: ErrorClass<E>,
  includes?: string,
  message?: string,
): E {
  try {
    run();
  } catch (error) {
    return expectError(error, type, includes, message);
  }
  nodeAssert.fail(withNote("Expected the function to throw", message));
}

export async function assertRejects<E extends Error = Error>(
  run: () => PromiseLike<unknown>,
  type?: ErrorClass<E>,
  includes?: string,
  message?: string,
): Promise<E> {
  try {
    await run();
  } catch (error) {
    return expectError(error, type, includes, message);
  }
  nodeAssert.fail(withNote("Expected the promise to reject", message));
}
