/* The little that the docs' two charts need. They have a light ground of their own, to read well in any theme. */

export const COLOURS = ['#c2462f', '#c98a12', '#7a55b5', '#2560c4'];

export function text(x: number, y: number, content: string, anchor = 'start', colour = '#30363d'): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}" fill="${colour}">${escaped}</text>`;
}

export function rule(x1: number, y1: number, x2: number, y2: number): string {
  return `<path d="M${x1.toFixed(1)} ${y1.toFixed(1)}L${x2.toFixed(1)} ${y2.toFixed(1)}" stroke="#d8dbe0"/>`;
}

export function picture(title: string, width: number, height: number, parts: readonly string[]): string {
  const open = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="sans-serif" font-size="13">`;
  const ground = `<rect width="${width}" height="${height}" rx="6" fill="#fff"/>`;
  return [open, `<title>${title}</title>`, ground, text(16, 24, title), ...parts, '</svg>\n'].join('\n');
}
