// An instance's record, as protocol/request_layout.ts has it. No number in it is infinite or a NaN.

@unmanaged
export class Playhead {
  state: f64;
  serial: f64;
  time: f64;
  rate: f64;
  loop: f64;
  fadeSeconds: f64;
  inertial: f64;
}

@unmanaged
export class Record {
  instance: f64;
  graph: f64;
  moveX: f64;
  moveY: f64;
  moveZ: f64;
  turn: f64;
  coarse: f64;
  seconds: f64;

  playhead(layer: usize): Playhead {
    return changetype<Playhead>(changetype<usize>(this) + offsetof<Record>() + layer * offsetof<Playhead>());
  }

  parameter(index: usize, layerCount: usize): f64 {
    return load<f64>(changetype<usize>(this.playhead(layerCount)) + 8 * index);
  }
}

@unmanaged
export class BodyRecord {
  grounded: f64;
  leftHeight: f64;
  leftSlopeX: f64;
  leftSlopeZ: f64;
  rightHeight: f64;
  rightSlopeX: f64;
  rightSlopeZ: f64;
  look: f64;
  lookAtX: f64;
  lookAtY: f64;
  lookAtZ: f64;
  reach: f64;
  matched: f64;
  leftWallX: f64;
  leftWallZ: f64;
  leftWallDistance: f64;
  rightWallX: f64;
  rightWallZ: f64;
  rightWallDistance: f64;
}
