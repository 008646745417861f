/** How a frame looks: its colours, outlines, glows and contact shadows, as a list of things to draw. */

import { clamp, mix, pose, UPRIGHT } from "./math.js";

/** @import {createRobot} from "./robot.js" */
/** @import {Decal, Drawing, Frame, Geometry, Item, Vector, View} from "./types.js" */

/** @param {number} hex */
const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255].map((value) => value / 255);

const PAINTS = new Map(
  Object.entries({ red: 0xe23b3f, blue: 0x2b6ff0, green: 0x22a85a, yellow: 0xf7c622, black: 0x25272e, white: 0xfafafa }),
);
const LIGHT = { table: rgb(0xd8d2c8), hover: rgb(0x111827), highlight: rgb(0xff7a00), ambient: 0.56 };
const DARK = { table: rgb(0x596477), hover: rgb(0xffffff), highlight: rgb(0xffa733), ambient: 0.5 };
const WHITE = rgb(0xffffff);
const METAL = rgb(0x3b414d);
const WORLD_GLOW = rgb(0xa56bff);
const LAMP = rgb(0x7dffb0);
const SHADE = rgb(0x0c101c);

/** Height above a surface at which a decal does not flicker against it. */
const FILM = 0.0004;

/** @param {string} name */
const paint = (name) => rgb(PAINTS.get(name) ?? 0x8b93a1);

/**
 * @param {Frame} frame
 * @param {View} view
 * @param {string | undefined} active The name of the hovered or chosen object.
 * @param {Geometry} geometry
 * @param {ReturnType<typeof createRobot>} robot
 * @returns {Drawing}
 */
export function compose(frame, { dark, highlight, marks }, active, geometry, robot) {
  const { TABLE_X, TABLE_Y, CUBE_SIZE, TRAY_INNER, TRAY_FLOOR, BUTTON_BASE, BUTTON_LATCHED_DEPTH } = geometry;
  const theme = dark ? DARK : LIGHT;
  /** @type {Item[]} */
  const objects = [{ mesh: "mount", model: pose([-0.04, 0, 0]), color: METAL }];
  /** @type {Decal[]} */
  const decals = [];

  /** @param {string} name */
  const outline = (name) => (name === active ? theme.hover : highlight.includes(name) ? theme.highlight : undefined);
  /** @type {(thing: {name: string, glow?: number}, color: Vector) => Pick<Item, "color" | "shine" | "outline">} */
  const look = ({ name, glow = 0 }, color) => ({
    color,
    shine: 0.3 * glow + (name === active ? 0.14 : 0),
    outline: glow > 0.1 ? WORLD_GLOW : outline(name),
  });
  /** @type {(center: Vector, half: Vector, yaw: number, shade: number, glow?: number) => void} */
  const ground = (center, half, yaw, shade, glow = 0) => {
    decals.push({ center, half, yaw, blur: 0.026, color: [...SHADE, shade] });
    if (glow) decals.push({ center, half, yaw, blur: 0.09, color: [...WORLD_GLOW, 0.9 * glow] });
  };

  for (const tray of frame.trays) {
    const color = mix(paint(tray.color), WHITE, tray.color === "black" ? 0.3 : 0.46);
    objects.push({ mesh: "tray", model: pose([...tray.position, 0]), ...look(tray, color) });
    ground([...tray.position, FILM], [TRAY_INNER[0] / 2, TRAY_INNER[1] / 2], 0, 0.45, tray.glow);
  }

  for (const button of frame.buttons) {
    const { position, pressed, depth = pressed ? BUTTON_LATCHED_DEPTH : 0 } = button;
    const top = BUTTON_BASE[2];
    const ring = pressed ? { color: LAMP, shine: 0.7 } : { color: mix(METAL, WHITE, 0.45) };
    objects.push(
      { mesh: "base", model: pose([...position, 0]), ...look(button, METAL) },
      { mesh: "ring", model: pose([...position, top]), ...ring },
      { mesh: "cap", model: pose([...position, top - depth]), color: paint(button.color), shine: pressed ? 0.35 : 0 },
    );
    ground([...position, FILM], [BUTTON_BASE[0] * 0.4, BUTTON_BASE[1] * 0.4], 0, 0.5, button.glow);
  }

  for (const cube of frame.cubes) {
    const { name, position, orientation = UPRIGHT, size = 1 } = cube;
    const hidden = marks[name] === "hidden";
    objects.push({
      mesh: "cube",
      model: pose(position, orientation, size),
      ...look(cube, paint(cube.color)),
      opacity: hidden ? 0.38 : undefined,
      striped: marks[name] === "ungraspable",
    });
    const overTray = frame.trays.some((tray) =>
      tray.position.every((middle, axis) => Math.abs(position[axis] - middle) < TRAY_INNER[axis] / 2),
    );
    const floor = overTray ? TRAY_FLOOR : 0;
    const closeness = clamp(1 - (position[2] - floor - CUBE_SIZE / 2) / 0.04, 0, 1);
    const yaw = 2 * Math.atan2(orientation[2], orientation[3]);
    const half = 0.36 * CUBE_SIZE * size;
    ground([position[0], position[1], floor + FILM], [half, half], yaw, hidden ? 0 : 0.5 * closeness, cube.glow);
  }

  const poses = robot.poses(frame.joints);
  const middle = [(TABLE_X[0] + TABLE_X[1]) / 2, (TABLE_Y[0] + TABLE_Y[1]) / 2, 0];
  return {
    table: { mesh: "table", model: pose(middle), ...look({ name: "table" }, theme.table) },
    arm: robot.items(poses, "visual"),
    hulls: robot.items(poses, "collision"),
    objects,
    decals,
    ambient: theme.ambient,
  };
}
