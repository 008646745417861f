/** The GLSL programs. Light is summed in linear space; colours come in and go out with a gamma of 2. */

const HEADER = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
`;

const MESH = `${HEADER}
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 paint;
uniform mat4 camera, model;
uniform float unit, swell, repainted;
out vec3 point, facing, tint;

void main() {
  mat3 m = mat3(model);
  facing = normalize(m * (normal / vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2]))));
  point = (model * vec4(position * unit, 1)).xyz;
  tint = mix(paint, vec3(1), repainted);
  float distance = (camera * vec4(point, 1)).w;
  gl_Position = camera * vec4(point + facing * swell * distance, 1);
}`;

/** @param {"ARM" | "TABLE" | "OBJECT"} kind */
const surface = (kind) => `${HEADER}
#define ${kind}
in vec3 point, facing, tint;
uniform vec4 color;
uniform vec3 eye, sun;
uniform vec3 middle; // of a table, and its length in ordinary tables
uniform float ambient, shine, striped, sunReach;
uniform mat4 sunCamera;
uniform sampler2DShadow armShadow, objectShadow;
out vec4 result;

float taps(sampler2DShadow map, vec3 at, float texels) {
  vec2 step = vec2(1.0, 0.42) * texels / float(textureSize(map, 0).x);
  return 0.25 * (texture(map, at + vec3(step, 0)) + texture(map, at - vec3(step, 0))
    + texture(map, at + vec3(-step.y, step.x, 0)) + texture(map, at + vec3(step.y, -step.x, 0)));
}

// The arm is far from what it shades, so its map is coarse and blurred. The objects' map is sharp.
float sunlight(vec3 n) {
  vec3 at = (sunCamera * vec4(point + n * 0.0047 * sunReach, 1)).xyz * 0.5 + 0.5;
  if (any(greaterThan(abs(at - 0.5), vec3(0.495)))) return 1.0;
  float arm = 0.5 * (taps(armShadow, at, 0.8) + taps(armShadow, at, 1.9));
  return mix(0.25, 1.0, arm) * taps(objectShadow, at, 1.1);
}

void main() {
  vec3 n = normalize(facing), view = normalize(eye - point), albedo = tint * color.rgb;
  float gloss = 0.22, lit = 1.0;
#ifndef ARM
  lit = sunlight(n);
#endif
#ifdef TABLE
  gloss = 0.0;
  vec2 squares = point.xy * (middle.z > 2.0 ? 2.0 : 10.0);
  vec2 fromLine = abs(fract(squares + 0.5) - 0.5) / max(fwidth(squares), 1e-5);
  float line = 1.0 - min(min(fromLine.x, fromLine.y), 1.0);
  vec2 fromMiddle = (point.xy - middle.xy) / middle.z;
  albedo *= (1.0 - 0.055 * line * step(0.99, n.z)) * (1.03 - 0.2 * dot(fromMiddle, fromMiddle));
#endif
#ifdef OBJECT
  float stripe = smoothstep(0.52, 0.62, abs(fract(dot(point, vec3(42.0, 56.0, 56.0))) * 2.0 - 1.0));
  albedo = mix(albedo, vec3(albedo.r + albedo.g + albedo.b < 0.7 ? 0.85 : 0.12), stripe * striped);
#endif
  albedo *= albedo;
  vec3 sky = mix(vec3(0.34, 0.33, 0.35), vec3(0.93, 0.98, 1.1), n.z * 0.5 + 0.5) * ambient;
  vec3 key = vec3(0.62, 0.58, 0.52) * max(dot(n, sun), 0.0) * lit;
  float front = max(dot(n, view), 0.0), rim = (1.0 - front) * (1.0 - front) * (1.0 - front);
  float glint = pow(max(dot(n, normalize(sun + view)), 0.0), 60.0) * lit;
  vec3 light = albedo * (sky + key + 0.16 * front + shine) + gloss * (glint + rim * vec3(0.2, 0.25, 0.34));
  light -= max(light - 0.8, 0.0) * 0.5;
  result = vec4(sqrt(light), 1) * color.a;
}`;

const FLAT = `${HEADER}
uniform vec4 color;
out vec4 result;
void main() { result = color; }`;

const DECAL_CORNERS = `${HEADER}
uniform mat4 camera, model;
uniform vec3 extent; // two half sides, and the blur
out vec2 offset;

void main() {
  offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (extent.xy + extent.z);
  gl_Position = camera * model * vec4(offset, 0, 1);
}`;

const DECAL = `${HEADER}
in vec2 offset;
uniform vec3 extent;
uniform vec4 color;
out vec4 result;

void main() {
  float near = 1.0 - smoothstep(0.0, extent.z, length(max(abs(offset) - extent.xy, 0.0)));
  result = vec4(color.rgb, 1) * color.a * near * near;
}`;

/** Each program's vertex and fragment source. */
export const SHADERS = {
  arm: [MESH, surface("ARM")],
  table: [MESH, surface("TABLE")],
  object: [MESH, surface("OBJECT")],
  flat: [MESH, FLAT],
  decal: [DECAL_CORNERS, DECAL],
};
