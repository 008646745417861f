/**
 * The data that the viewer's modules share. Looks, frames and clips are the Python records of the same names, as JSON:
 * see `looks.py`, `frames.py` and `primitives.py` in `playground/world`. Lengths are in metres, times in seconds and
 * angles in radians.
 *
 * @typedef {number[]} Vector
 * @typedef {number[]} Matrix 4 x 4, column by column.
 *
 * @typedef {object} Piece
 * @property {"box" | "cylinder" | "sphere" | "basin" | "tabletop"} [shape]
 * @property {Vector} size
 * @property {Vector} [position]
 * @property {Vector} [orientation]
 * @property {string} [paint]
 * @property {string} [mesh]
 * @property {number} [corner]
 * @property {number} [wall]
 * @property {number} [floor]
 * @property {number} [shine]
 * @property {boolean} [slides]
 *
 * @typedef {{pieces: Piece[], center: Vector, size: Vector}} Look
 * @typedef {Record<string, Look>} Looks
 *
 * @typedef {object} Thing A field that has its default is left out.
 * @property {"item" | "button" | "place" | "scenery"} role
 * @property {string} name
 * @property {string} look
 * @property {string} paint
 * @property {Vector} position
 * @property {Vector} [orientation]
 * @property {Vector} [slide]
 * @property {string} [title]
 * @property {string} [detail]
 * @property {string} [description]
 * @property {string} [within]
 * @property {Vector} [floor]
 * @property {Vector[]} [work_area]
 * @property {number} [glow] In playback: how much it is marked as changed by the world, from 0 to 1.
 * @property {number} [scale] In playback: below 1 while it comes or goes.
 *
 * @typedef {{name: string, position: Vector, yaw: number, joints: Vector}} RobotPose
 *
 * @typedef {object} Frame A scene at one instant.
 * @property {Thing[]} things
 * @property {RobotPose[]} robots
 * @property {Change} [change] In playback: what is happening, if it is not a robot's doing.
 * @property {number} [veil] In playback: how far the scene has faded, from 0 to 1.
 * @property {string} [acting] In playback: the robot that moves.
 *
 * @typedef {object} Clip
 * @property {number} fps
 * @property {Vector[]} joints
 * @property {string} [robot]
 * @property {Record<string, Vector[]>} [items]
 * @property {Record<string, Vector[]>} [places]
 * @property {Record<string, number[]>} [buttons]
 *
 * @typedef {{cause: "reset" | "transition", text: string, scene: Frame}} Change
 *
 * @typedef {object} Shot One step to play.
 * @property {number} number
 * @property {Frame} before
 * @property {Clip[]} clips
 * @property {Frame} moved
 * @property {Change[]} changes
 * @property {Frame} after
 * @property {number} hold
 *
 * @typedef {object} View What a page asks the viewer to show.
 * @property {Looks} looks Of every thing in the scene and the shots.
 * @property {Frame} scene Shown when there is no shot.
 * @property {Shot[]} shots
 * @property {number} speed
 * @property {string[]} highlight
 * @property {Record<string, string>} marks "hidden" or "ungraspable", by item.
 * @property {[string, string][]} caption Speaker and text.
 * @property {boolean} dark
 * @property {number} [heard] The number of the last click that the server has acted on.
 * @property {string} [outlook] Names the situation on the server, and changes with it. See `ahead.js`.
 *
 * @typedef {{center: Vector, half: Vector, orientation: Vector}} Box
 * @typedef {Box & {thing: Thing, boxes: Box[]}} Target A thing that is in sight, with the box around it and those of its pieces.
 *
 * @typedef {object} Solid Something to draw.
 * @property {Mesh} mesh
 * @property {Matrix} model
 * @property {Vector} color Red, green and blue from 0 to 1.
 * @property {boolean} [repainted] Whether `color` replaces the mesh's own colours. Otherwise it tints them.
 * @property {number} [opacity]
 * @property {number} [shine] Light of its own, from 0 to 1.
 * @property {boolean} [striped]
 * @property {Vector} [outline] A colour.
 *
 * @typedef {object} Decal A soft patch around a rounded rectangle, lying flat.
 * @property {Vector} center
 * @property {Vector} half
 * @property {number} yaw
 * @property {number} blur
 * @property {Vector} color With its opacity.
 *
 * @typedef {{tables: Solid[], arms: Solid[], hulls: Solid[], objects: Solid[], decals: Decal[], ambient: number}} Drawing
 * @typedef {{vertices: ArrayBufferView, indices: Uint16Array | Uint32Array}} Mesh Laid out as `meshes/packing.py` says.
 */

export {};
