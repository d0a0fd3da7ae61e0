import { useState } from 'react';

interface Cursors {
  /** For the query. The first page has none. */
  cursor: string | undefined;
  restart: () => void;
  /** What a `Pager` needs, given the cursor that the page on screen came with. */
  pager: (next: string | null) => {
    page: number;
    hasNext: boolean;
    onChange: (page: number) => void;
  };
}

/** Pages a list by the server's cursors, keeping those that led here for the way back. */
export function useCursors(): Cursors {
  const [trail, setTrail] = useState<string[]>([]);
  return {
    cursor: trail.at(-1),
    restart: () => setTrail([]),
    pager: (next) => ({
      page: trail.length + 1,
      hasNext: next !== null,
      onChange: (page) => setTrail((next ? [...trail, next] : trail).slice(0, page - 1)),
    }),
  };
}
