export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** pdfmake wraps lines left to right, so text that runs the other way is first cut to this length. */
export const RIGHT_TO_LEFT_LINE = 42;
