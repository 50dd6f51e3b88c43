// In pixels. The worker sizes the boxes of a graph with these, and the page fills them.
export const FONT_SIZE = 11.5;
export const CHARACTER_WIDTH = 7;
export const ROW_HEIGHT = 16;
export const BOX_PADDING = 8;
