import * as footwork from "footwork";

// Nine floats a triangle, anticlockwise from outside. `loadLevel` makes a `bvh` from a glTF.
const floor = footwork.buildBvh(Float32Array.of(-50, 0, -50, 0, 0, 50, 50, 0, -50));
const lift = footwork.createPlatform(footwork.buildBvh(Float32Array.of(-2, 0, -2, 0, 0, 2, 2, 0, -2)));
const world = footwork.createWorld(floor, [lift]);

const motor = footwork.createMotor({ radius: 0.4 });
footwork.placeMotor(motor, world, [0, 0, -10]);
const camera = footwork.createSpringArm({ distance: 5 });

for (let step = 1; step <= 120; step++) {
  footwork.movePlatform(lift, [0, step / 60, 0]);
  motor.velocity[2] = 2;
  footwork.stepMotor(motor, world, 9.8, 1 / 60);
  footwork.updateSpringArm(camera, world, motor.position, { yaw: 0, pitch: 0 }, 1 / 60);
}
console.log(motor.position[2].toFixed(1), motor.grounded); // -6.0 true
console.log(camera.position[2].toFixed(1)); // -11.0
