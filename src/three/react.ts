/**
 * Footwork's characters as React Three Fiber components. See docs/three.md.
 *
 * @module
 */
import { createPortal, type ThreeElements, useFrame, useThree } from "@react-three/fiber";
import {
  createContext,
  createElement,
  type ReactNode,
  type Ref,
  useContext,
  useEffect,
  useRef,
  useState,
} from "react";
import type { Group } from "three";
import type { CharacterObject, CharacterObjectOptions } from "./character_object.ts";
import { Footwork, type FootworkOptions } from "./footwork.ts";
import { keyOf, type ModelOptions, type ModelSource } from "./sources.ts";

const FootworkContext = createContext<Footwork | null>(null);
const CharacterContext = createContext<CharacterObject | null>(null);

/** Gives what is within it one `Footwork`, and updates that in each frame. It goes inside the `<Canvas>`. */
export function FootworkProvider(
  { children, ...options }: FootworkOptions & { children?: ReactNode },
): ReactNode {
  const { colliders, ...runtimeOptions } = options;
  const [footwork, setFootwork] = useState<Footwork | null>(null), fail = useFailure();
  const kept = useRef<{ footwork?: Footwork; ending?: ReturnType<typeof setTimeout> }>({}).current;

  useEffect(() => {
    clearTimeout(kept.ending);
    setFootwork(kept.footwork ??= new Footwork(runtimeOptions));
    // StrictMode and a hot reload run an effect again straight after ending it. The worker outlives that.
    return () => {
      kept.ending = setTimeout(() => {
        kept.footwork?.dispose();
        kept.footwork = undefined;
        setFootwork(null);
      });
    };
  }, []);
  useEffect(() => colliders && footwork ? whileMounted(footwork.setColliders(colliders), fail) : undefined, [
    footwork,
    colliders,
  ]);
  useFrame((_state, seconds) => footwork?.update(seconds));
  return footwork && createElement(FootworkContext.Provider, { value: footwork }, children);
}

/** The provider's `Footwork`, for crowds, platforms and the rest. */
export function useFootwork(): Footwork {
  const footwork = useContext(FootworkContext);
  if (!footwork) throw new Error("Expected a <FootworkProvider> round this, inside the <Canvas>");
  return footwork;
}

/** Makes the meshes that are within it when it mounts the provider's colliders. */
export function Colliders({ children }: { children?: ReactNode }): ReactNode {
  const footwork = useFootwork(), group = useRef<Group>(null), fail = useFailure();
  useEffect(() => whileMounted(footwork.setColliders(group.current!), fail), [footwork]);
  return createElement("group", { ref: group }, children);
}

export type CharacterProps =
  & Omit<ThreeElements["group"], "ref" | "args">
  & Pick<ModelOptions, "clips" | "sword" | "library">
  & Partial<Pick<CharacterObject, "intent" | "gaze" | "onEvent">>
  & {
    src: ModelSource;
    /** The player's devices drive him, and the canvas's camera follows him. */
    player?: boolean;
    /** A clip or a role that he plays in a loop. */
    action?: string;
    /** Read when he is made. */
    options?: CharacterObjectOptions;
    ref?: Ref<CharacterObject>;
  };

/** A character, once his model has loaded. A load that fails is thrown to the nearest error boundary. */
export function Character(props: CharacterProps): ReactNode {
  const {
    src,
    clips,
    sword,
    library,
    player,
    action,
    options,
    children,
    intent = null,
    gaze = null,
    onEvent = null,
    ...rest
  } = props;
  const footwork = useFootwork(),
    fail = useFailure(),
    [object, setObject] = useState<CharacterObject | null>(null);
  const camera = useThree((state) => player ? state.camera : undefined),
    canvas = useThree(({ gl }) => gl.domElement);
  const wanted = { clips, sword, library };

  useEffect(() => {
    let made: CharacterObject | undefined;
    const forget = whileMounted(footwork.load(src, wanted), fail, (model) => {
      setObject(made = footwork.character(model, { camera, canvas, ...options }));
    });
    return () => {
      forget();
      made?.dispose();
      setObject(null);
    };
  }, [footwork, keyOf(src, wanted), camera, canvas]);
  useEffect(() => {
    if (!object || action === undefined) return;
    object.play(action, { loop: true });
    return () => object.stop();
  }, [object, action]);

  const within = createElement(CharacterContext.Provider, { value: object }, children);
  return object &&
    createElement("primitive", { ...rest, intent, gaze, onEvent, object, key: object.id }, within);
}

/** Hangs what is within it on a bone of the `<Character>` that it is in. */
export function Bone({ name, children }: { name: string; children?: ReactNode }): ReactNode {
  const character = useContext(CharacterContext);
  if (!character) throw new Error("Expected a <Character> round this <Bone>");
  return createPortal(children, character.bone(name));
}

/** Gives a function that throws an error from the component's next render, where a boundary can catch it. */
function useFailure(): (error: unknown) => void {
  const [failure, setFailure] = useState<{ error: unknown } | null>(null);
  if (failure) throw failure.error;
  return (error) => setFailure({ error });
}

/** Passes on how a promise ends, until the function that it returns is called. */
function whileMounted<Value>(
  promise: Promise<Value>,
  fail: (error: unknown) => void,
  use?: (value: Value) => void,
): () => void {
  let isMounted = true;
  promise.then((value) => isMounted && use?.(value)).catch((error) => isMounted && fail(error));
  return () => isMounted = false;
}
