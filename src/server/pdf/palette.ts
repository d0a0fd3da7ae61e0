export const INK = '#1b1f27';
export const MUTED = '#5b6270';
export const HAIRLINE = '#dde1e8';
export const PANEL = '#f3f5f9';
export const BRAND = '#2556bd';

export const MARGIN = 48;
/** A4 less its margins, in points. */
export const CONTENT_WIDTH = 595.28 - 2 * MARGIN;
