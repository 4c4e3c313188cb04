// The strokes that all the pictures are made of.

export const TURN = 2 * Math.PI;

/** @param {Pen} pen @param {string | CanvasGradient} color @param {number} x @param {number} y @param {number} width @param {number} height */
export function box(pen, color, x, y, width, height, rounding = 0) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, rounding);
  pen.fill();
}

/** @param {Pen} pen @param {string | CanvasGradient} color @param {number} x @param {number} y @param {number} radius */
export function disc(pen, color, x, y, radius) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

/** @param {Pen} pen @param {string} color @param {number} x @param {number} y @param {number} radius @param {number} width */
export function ring(pen, color, x, y, radius, width) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.stroke();
}

/** A line through `points`, given as x, y, x, y... @param {Pen} pen @param {string} color @param {number} width @param {number[]} points */
export function stroke(pen, color, width, points) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  pen.stroke();
}

/** A light that fades outward. @param {Pen} pen @param {string} color as #rrggbb @param {number} x @param {number} y @param {number} radius */
export function glow(pen, color, x, y, radius) {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, `${color}dd`);
  light.addColorStop(1, `${color}00`);
  disc(pen, light, x, y, radius);
}

/** Centred text, `size` cells high. @param {Pen} pen @param {string} text @param {string} color @param {number} x @param {number} y @param {number} size */
export function label(pen, text, color, x, y, size, outline = "#0e1420") {
  pen.save();
  // Browsers round tiny fonts, so an ordinary one is scaled down.
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  Object.assign(pen, {
    font: "bold 20px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  Object.assign(pen, { fillStyle: color, strokeStyle: outline, lineWidth: 4, lineJoin: "round" });
  pen.strokeText(text, 0, 1);
  pen.fillText(text, 0, 1);
  pen.restore();
}

/** Looks random in [0, 1) but depends only on its arguments, so a frame always looks the same. @param {number} a @param {number} b */
export function noise(a, b) {
  const wild = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wild - Math.floor(wild);
}
