// Draws on a canvas in CSS pixels.

/** @typedef {[number, number]} Pixel */
/** @typedef {{width?: number, dash?: number[], alpha?: number}} Stroke */

/** @param {Pixel[]} points */
export function lineThrough(...points) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  return path;
}

/** @param {Pixel} centre @param {number} radius */
export function circleAt(centre, radius) {
  const path = new Path2D();
  path.arc(...centre, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * A shape given as forward, right, forward, right...
 * @param {Pixel} origin
 * @param {number} radians
 * @param {number[]} outline
 */
export function turnedAt([x, y], radians, outline, scale = 1, isClosed = true) {
  const [cosine, sine] = [Math.cos(radians) * scale, Math.sin(radians) * scale];
  const path = new Path2D();
  for (let at = 0; at < outline.length; at += 2) {
    const [forward, right] = [outline[at], outline[at + 1]];
    path.lineTo(x + forward * cosine - right * sine, y + forward * sine + right * cosine);
  }
  if (isClosed) path.closePath();
  return path;
}

export const diamond = [1, 0, 0, 1, -1, 0, 0, -1];

export class Pen {
  /** What labels must keep clear of. @type {{x: number, y: number, width: number}[]} */
  #taken = [];

  /**
   * Clears the canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {{width: number, height: number}} size
   * @param {import("./dom.js").Palette} palette
   */
  constructor(canvas, size, palette) {
    const density = Math.min(2, devicePixelRatio);
    const [width, height] = [size.width, size.height].map((side) =>
      Math.max(1, Math.round(side * density)),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.size = size;
    this.palette = palette;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.reset();
    this.context.scale(density, density);
    Object.assign(this.context, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** @param {Path2D} path @param {string} colour */
  fill(path, colour, alpha = 1) {
    Object.assign(this.context, { fillStyle: colour, globalAlpha: alpha });
    this.context.fill(path);
  }

  /** @param {Path2D} path @param {string} colour @param {Stroke} stroke */
  stroke(path, colour, { width = 1, dash = [], alpha = 1 } = {}) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    this.context.setLineDash(dash);
    this.context.stroke(path);
  }

  /** @param {string} text @param {Pixel} centre @param {string} colour */
  text(text, centre, colour, font = "600 12px") {
    Object.assign(this.context, {
      font: `${font} Inter, system-ui, sans-serif`,
      fillStyle: colour,
      globalAlpha: 1,
    });
    this.context.fillText(text, ...centre);
  }

  /** Marks where a line is blocked. @param {Pixel} centre @param {number} size */
  cross(centre, size, alpha = 1) {
    const path = turnedAt(centre, Math.PI / 4, [1, 0, -1, 0, 0, 0, 0, 1, 0, -1, 0, 0], size);
    this.stroke(path, this.palette.card, { width: 4.5, alpha });
    this.stroke(path, this.palette.ink, { width: size > 5 ? 2 : 1.5, alpha });
  }

  /** The body point that decides: filled if it is seen. @param {Pixel} centre @param {boolean} isSeen @param {string} colour */
  bodyPoint(centre, isSeen, colour) {
    this.fill(circleAt(centre, 4), this.palette.card);
    if (isSeen) this.fill(circleAt(centre, 3), colour);
    else this.stroke(circleAt(centre, 4), this.palette.ink);
  }

  /** In the top left corner. @param {string} text */
  caption(text) {
    this.label(text, [0, 28], this.palette.soft, "500 10px", [[0, -20]]);
  }

  /** Keeps labels off a symbol. @param {Pixel} centre */
  reserve([x, y], width = 16) {
    this.#taken.push({ x, y, width });
  }

  /**
   * Text beside a point, on the first side that is free.
   * @param {string} whole
   * @param {Pixel} point
   * @param {string} colour
   * @param {number[][]} [offsets] The places to try.
   */
  label(whole, [x, y], colour, font = "500 11px", offsets) {
    if (x < 0 || y < 0 || x > this.size.width || y > this.size.height) return;
    const text = whole.length > 56 ? `${whole.slice(0, 55)}…` : whole;
    this.context.font = `${font} Inter, system-ui, sans-serif`;
    const width = this.context.measureText(text).width + 8;
    const aside = width / 2 + 13;
    const around = [
      [0, 20],
      [0, -20],
      [aside, 0],
      [-aside, 0],
      [0, 37],
      [0, -37],
    ];
    const places = (offsets ?? around).map(([right, down]) => ({
      x: Math.max(width / 2, Math.min(this.size.width - width / 2, x + right)),
      y: y + down,
      width,
    }));
    const place = places.find((mine) =>
      this.#taken.every(
        (other) =>
          Math.abs(mine.y - other.y) >= 16 || Math.abs(mine.x - other.x) * 2 >= width + other.width,
      ),
    );
    if (!place) return;
    this.#taken.push(place);
    const plate = new Path2D();
    plate.roundRect(place.x - width / 2, place.y - 8, width, 16, 4);
    this.fill(plate, this.palette.card, 0.82);
    this.text(text, [place.x, place.y + 0.5], colour, font);
  }
}
