/** The Author page's plan. It reports a click or a drag, and the server decides what comes of it. */

/** Pixels that the pointer must travel before a press is a drag. */
const SLOP = 4;
/** In the drawing's millimetres: how far each arrow key moves a thing, across and down. */
const KEYS = { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, -20], ArrowDown: [0, 20] };

/** @param {{parentElement: HTMLElement, data: {html: string}, setTriggerValue: (name: string, value: object) => void}} component */
export function plan({ parentElement, data, setTriggerValue }) {
  const root = /** @type {HTMLElement} */ (parentElement.querySelector(".plan-root") ?? parentElement.appendChild(document.createElement("div")));
  root.className = "plan-root";
  if (root.dataset.html !== data.html) {
    const focused = root.contains(document.activeElement);
    root.innerHTML = root.dataset.html = data.html;
    if (focused) /** @type {SVGElement | null} */ (root.querySelector("[aria-current]"))?.focus({ preventScroll: true });
  }

  /** @param {Event} event */
  const thingOf = (event) => /** @type {SVGGElement | null} */ (/** @type {Element} */ (event.target).closest("[data-group]"));
  /** The scene's x runs down the drawing. @type {(thing: SVGGElement, by: number[], onto?: string) => void} */
  const moved = (thing, [across, down], onto) => setTriggerValue("gesture", { name: thing.dataset.name, by: [down / 1000, across / 1000], onto });

  root.onkeydown = (event) => {
    const [thing, by] = [thingOf(event), KEYS[/** @type {keyof KEYS} */ (event.key)]];
    if (!thing || !(by || event.key === "Enter")) return;
    event.preventDefault();
    if (by) moved(thing, by);
    else setTriggerValue("gesture", { name: thing.dataset.name });
  };

  root.onpointerdown = (down) => {
    const thing = thingOf(down);
    if (!thing || down.button) return;
    const scale = thing.getScreenCTM()?.a ?? 1;
    /** @param {PointerEvent} event */
    const travel = (event) => [(event.clientX - down.clientX) / scale, (event.clientY - down.clientY) / scale];
    const end = () => {
      root.onpointermove = root.onpointerup = root.onpointercancel = null;
      thing.removeAttribute("transform");
    };
    root.setPointerCapture(down.pointerId);
    root.onpointercancel = end;
    root.onpointermove = (event) => thing.setAttribute("transform", `translate(${travel(event)})`);
    root.onpointerup = (event) => {
      const under = document.elementsFromPoint(event.clientX, event.clientY).map((each) => each.closest("[data-takes]"));
      const onto = /** @type {SVGElement | undefined} */ (under.find((each) => each && each !== thing));
      end();
      if (Math.hypot(...travel(event)) * scale > SLOP) moved(thing, travel(event), onto?.dataset.name);
      else setTriggerValue("gesture", { name: thing.dataset.name });
    };
  };
}
