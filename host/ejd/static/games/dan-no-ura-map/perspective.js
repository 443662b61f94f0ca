// Perspective transforms, which fit the grid to a photo that was taken at an angle.

/** @typedef {import("./types.js").Point} Point */

/**
 * The projection that maps four points onto four others. Both lists go round in the same direction.
 * @param {Point[]} from @param {Point[]} to @returns {(point: Point) => Point}
 */
export function projection(from, to) {
  const [a, b, c, d, e, f, g, h, i] = fromSquare(from);
  const inverse = [e * i - f * h, c * h - b * i, b * f - c * e, f * g - d * i, a * i - c * g, c * d - a * f];
  inverse.push(d * h - e * g, b * g - a * h, a * e - b * d);
  const forward = fromSquare(to);
  return (point) => transform(forward, transform(inverse, point));
}

/** Whether the four corners form a convex shape, in clockwise order. @param {Point[]} corners */
export function isConvex(corners) {
  return corners.every((p, index) => {
    const [q, r] = [corners[(index + 1) % 4], corners[(index + 2) % 4]];
    return (q.x - p.x) * (r.y - q.y) - (q.y - p.y) * (r.x - q.x) > 1;
  });
}

/** The matrix that takes the unit square to these corners. @param {Point[]} corners */
function fromSquare([p, q, r, s]) {
  const skew = { x: p.x - q.x + r.x - s.x, y: p.y - q.y + r.y - s.y };
  const area = (q.x - r.x) * (s.y - r.y) - (s.x - r.x) * (q.y - r.y);
  const g = (skew.x * (s.y - r.y) - (s.x - r.x) * skew.y) / area;
  const h = ((q.x - r.x) * skew.y - skew.x * (q.y - r.y)) / area;
  return [
    q.x - p.x + g * q.x,
    s.x - p.x + h * s.x,
    p.x,
    q.y - p.y + g * q.y,
    s.y - p.y + h * s.y,
    p.y,
    g,
    h,
    1,
  ];
}

/** @param {number[]} matrix @param {Point} point */
function transform([a, b, c, d, e, f, g, h, i], { x, y }) {
  const depth = g * x + h * y + i;
  return { x: (a * x + b * y + c) / depth, y: (d * x + e * y + f) / depth };
}
