/**
 * The data that the viewer's modules share. Scenes, clips and shots are the Python records of the same names, as JSON.
 * Lengths are in metres, times in seconds and angles in radians.
 *
 * @typedef {number[]} Vector
 * @typedef {number[]} Matrix 4 x 4, column by column.
 *
 * @typedef {{name: string, color: string, location: string, position: Vector, orientation: Vector}} Cube
 * @typedef {{name: string, color: string, position: Vector}} Tray
 * @typedef {{name: string, color: string, position: Vector, pressed: boolean}} Button
 * @typedef {{cubes: Cube[], trays: Tray[], buttons: Button[], arm: {joints: Vector}}} Scene
 * @typedef {{fps: number, joints: Vector[], cubes: Record<string, Vector[]>, buttons: Record<string, number[]>}} Clip
 * @typedef {{cause: "reset" | "transition", text: string, scene: Scene}} Change
 *
 * @typedef {object} Shot One step to play.
 * @property {number} number
 * @property {Scene} before
 * @property {Clip[]} clips
 * @property {Scene} moved
 * @property {Change[]} changes
 * @property {Scene} after
 * @property {number} hold
 *
 * @typedef {object} View What a page asks the viewer to show.
 * @property {Scene} scene Shown when there is no shot.
 * @property {Shot[]} shots
 * @property {number} speed
 * @property {string[]} highlight
 * @property {Record<string, string>} marks "hidden" or "ungraspable", by cube.
 * @property {[string, string][]} caption Speaker and text.
 * @property {boolean} dark
 *
 * @typedef {object} Frame A scene at one instant of playback.
 * @property {Vector} joints
 * @property {(Cube & {glow?: number, size?: number})[]} cubes
 * @property {(Tray & {glow?: number})[]} trays
 * @property {(Button & {glow?: number, depth?: number})[]} buttons
 * @property {Change} [change] What is happening, if it is not the robot's doing.
 * @property {number} [veil] How far the scene has faded, from 0 to 1.
 *
 * @typedef {object} Target Something that can be clicked, with its box.
 * @property {"cube" | "tray" | "table" | "button"} kind
 * @property {string} name
 * @property {string} color
 * @property {string} description
 * @property {Vector} center
 * @property {Vector} half
 * @property {Vector} orientation
 *
 * @typedef {object} Item Something to draw.
 * @property {string} mesh
 * @property {Matrix} model
 * @property {Vector} color Red, green and blue from 0 to 1.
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
 * @typedef {{table: Item, arm: Item[], hulls: Item[], objects: Item[], decals: Decal[], ambient: number}} Drawing
 * @typedef {{vertices: ArrayBufferView, indices: Uint16Array}} Mesh Vertices are laid out as `meshes.VERTEX` says.
 * @typedef {Record<string, any>} Geometry The constants of `playground.world.geometry`.
 */

export {};
