// Stands in for a server: it sends the place of someone who runs in a circle, and jumps once in each lap.

export interface Packet {
  position: [number, number, number];
  yaw: number;
}

/** Seconds: between packets, the least that one takes, and how much longer it may. */
const INTERVAL = 0.1, LATENCY = 0.08, JITTER = 0.06;
const RADIUS = 8, SPEED = 4.5, JUMP_SPEED = 7.5, GRAVITY = 22;

function placeAt(time: number): Packet {
  const angle = SPEED * time / RADIUS;
  const inAir = time % (2 * Math.PI * RADIUS / SPEED) - 9;
  const height = Math.max(inAir * (JUMP_SPEED - GRAVITY * inAir / 2), 0);
  return { position: [RADIUS * (1 - Math.cos(angle)), height, RADIUS * Math.sin(angle)], yaw: angle };
}

/** Gives a function that lets `seconds` pass, and returns the latest packet to have come. */
export function connect(random: () => number = Math.random): (seconds: number) => Packet {
  let now = 0, sent = 0, arrives = INTERVAL + LATENCY;
  return (seconds) => {
    now += seconds;
    while (arrives <= now) arrives = (sent += INTERVAL) + INTERVAL + LATENCY + JITTER * random();
    return placeAt(sent);
  };
}
